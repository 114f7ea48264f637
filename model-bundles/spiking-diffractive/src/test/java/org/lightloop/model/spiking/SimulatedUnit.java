package org.lightloop.model.spiking;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.lightloop.api.Plugin;
import org.lightloop.api.Seeds;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.Capability;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.LightSource;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.model.LightReading;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.tensor.ArrayPool;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.device.sim.diffractive.DmdDriver;
import org.lightloop.device.sim.diffractive.EventCameraDriver;
import org.lightloop.device.sim.diffractive.LaserDriver;
import org.lightloop.device.sim.diffractive.SlmDriver;
import org.lightloop.device.sim.diffractive.ThresholdLightDriver;
import org.lightloop.device.sim.diffractive.TimedDmdDriver;
import org.lightloop.device.sim.diffractive.table.TableDriver;

/** The simulated table behind its drivers, without a controller. */
final class SimulatedUnit implements Devices, CalibrationBench {
  static final String FAULTLESS =
      "phase_error=0 aberration=0 crosstalk=0 shift=0 rotation=0 distance_error=0 beam_edge=1"
          + " threshold_spread=0 noise=0 bad_pixels=0 drift=0 ";

  final Map<String, Calibration> made = new HashMap<>();
  private final OpticalTable table;
  private final Map<String, Device> devices = new HashMap<>();
  private Measurement measurement = new Measurement(Measurement.Purpose.RUN, 0, 0, 0);

  private record Port(String role, long seed, OpticalTable table) implements DriverContext {}

  SimulatedUnit(long seed, String settings) {
    TableDriver driver = new TableDriver();
    table = (OpticalTable) driver.open(bind(driver, settings), new Port("table", seed, null));
    open("dmd", new DmdDriver(), "");
    open("slm", new SlmDriver(), "");
    open("threshold", new ThresholdLightDriver(), "");
    open("sensor", new EventCameraDriver(), "");
  }

  /** Settings with spaces between them. */
  static <S extends Record> S bind(Plugin<S> plugin, String settings) {
    return SettingTree.parse(settings.isBlank() ? new String[0] : settings.strip().split(" +"))
        .bind(plugin.settingsType());
  }

  /** With the laser off, as the safe state leaves it. */
  SimulatedUnit withLaser() {
    open("laser", new LaserDriver(), "");
    get("laser", LightSource.class).setLevel(0);
    return this;
  }

  SimulatedUnit at(int frameRate) {
    open("dmd", new TimedDmdDriver(), "frame_rate=" + frameRate);
    return this;
  }

  private <S extends Record> void open(String role, Driver<S> driver, String settings) {
    devices.put(role, driver.open(bind(driver, settings), new Port(role, 0, table)));
  }

  <S extends Record> Calibration calibrate(Calibrator<S> calibrator, String settings) {
    S bound = bind(calibrator, settings);
    long before = measurement.clock();
    Calibration calibration = calibrator.measure(bound, this);
    assertTrue(measurement.clock() - before <= calibrator.exposures(bound));
    assertTrue(!calibrator.plot(calibration).isEmpty());
    made.put(calibrator.name(), calibration);
    return calibration;
  }

  /** The share of pixels whose spikes differ between a layer's twin and this bench. */
  double disagreement(String model) {
    S2nnSettings settings = bind(new S2nnModel(), model);
    int side = settings.window();
    try (RunState state = new RunState();
        ArrayPool pool = new ArrayPool();
        Tape tape = new Tape(pool, Seeds.stream(0, "tape"), List.of())) {
      SpikingStage stage = new SpikingStage("layer", new OpticalUnit(settings, made), 0.1, state);
      stage
          .phase()
          .floats()
          .fill(
              i ->
                  3 * Math.sin(i % side * 0.21) + 4 * Math.cos((i / side + i % side * 0.3) * 0.13));
      Tensor input = tape.empty(1, side, side);
      // An L, which no mirror or turn leaves as it is.
      input
          .floats()
          .fill(
              i ->
                  i % side < side / 3 || (i / side > 0.75 * side && i % side < 0.8 * side) ? 1 : 0);
      Tensor measured = tape.empty(1, side, side);
      assertEquals(LightReading.Condition.GOOD, stage.rig().readLight(this).condition());
      stage.measure(this, 1, input, measured);
      Floats twin = stage.twin(input).floats();
      return IntStream.range(0, side * side)
              .filter(i -> twin.get(i) != measured.floats().get(i))
              .count()
          / (double) (side * side);
    }
  }

  @Override
  public Measurement measurement() {
    return measurement;
  }

  @Override
  public boolean has(String role) {
    return devices.containsKey(role);
  }

  @Override
  public <C extends Capability> C get(String role, Class<C> capability) {
    return capability.cast(devices.get(role));
  }

  @Override
  public <T> T measure(int exposures, Function<Devices, T> work) {
    T result = work.apply(this);
    measurement =
        new Measurement(
            measurement.purpose(), measurement.id() + 1, 0, measurement.clock() + exposures);
    return result;
  }

  @Override
  public Calibration earlier(String kind) {
    return made.get(kind);
  }

  @Override
  public Optional<Calibration> earlierIfAny(String kind) {
    return Optional.ofNullable(made.get(kind));
  }
}
