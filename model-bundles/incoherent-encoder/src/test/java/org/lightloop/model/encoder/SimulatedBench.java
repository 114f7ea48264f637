package org.lightloop.model.encoder;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.device.BinaryDisplay;
import org.lightloop.api.device.Camera;
import org.lightloop.api.device.Capability;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.GreyDisplay;
import org.lightloop.api.device.LightSource;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.device.Positioner;
import org.lightloop.api.device.VoltageSource;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.settings.NoSettings;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.device.sim.diffractive.DmdDriver;
import org.lightloop.device.sim.diffractive.SlmDriver;
import org.lightloop.device.sim.diffractive.ThresholdLightDriver;
import org.lightloop.device.sim.encoder.CameraDriver;
import org.lightloop.device.sim.encoder.IntensifierDriver;
import org.lightloop.device.sim.encoder.PositionerDriver;
import org.lightloop.device.sim.encoder.table.EncoderTableDriver;
import org.lightloop.formats.InstalledFormats;
import org.lightloop.model.encoder.calibration.AlignmentCalibrator;
import org.lightloop.model.encoder.calibration.InputCalibrator;
import org.lightloop.model.encoder.calibration.IntensifierCalibrator;
import org.lightloop.model.encoder.calibration.LcdCalibrator;
import org.lightloop.model.encoder.calibration.MultiplierCalibrator;
import org.lightloop.model.encoder.calibration.SceneCalibrator;

/** The simulated table behind its real drivers, without a controller. */
final class SimulatedBench implements Devices, CalibrationBench {
  private static final Map<Class<?>, Driver<NoSettings>> DRIVERS =
      Map.of(
          BinaryDisplay.class, new DmdDriver(),
          GreyDisplay.class, new SlmDriver(),
          LightSource.class, new ThresholdLightDriver(),
          Camera.class, new CameraDriver(),
          VoltageSource.class, new IntensifierDriver(),
          Positioner.class, new PositionerDriver());
  static final Map<String, Calibrator<?>> CALIBRATORS =
      Stream.<Calibrator<?>>of(
              new LcdCalibrator(),
              new AlignmentCalibrator(),
              new InputCalibrator(new InstalledFormats()),
              new SceneCalibrator(),
              new MultiplierCalibrator(),
              new IntensifierCalibrator())
          .collect(Collectors.toMap(Calibrator::name, calibrator -> calibrator));

  private final OpticalTable table;
  private final Map<String, Device> devices = new HashMap<>();
  private final Map<String, Calibration> made = new HashMap<>();
  private Measurement measurement = new Measurement(Measurement.Purpose.RUN, 0, 0, 0);

  /** Lengthens every exposure behind the rig's back. */
  double overexposure = 1;

  private record Port(String role, long seed, OpticalTable table) implements DriverContext {}

  SimulatedBench(long seed, String... settings) {
    EncoderTableDriver driver = new EncoderTableDriver();
    table =
        (OpticalTable)
            driver.open(
                SettingTree.parse(settings).bind(driver.settingsType()),
                new Port("table", seed, null));
  }

  @Override
  public Measurement measurement() {
    return measurement;
  }

  @Override
  public <C extends Capability> C get(String role, Class<C> capability) {
    Device device =
        devices.computeIfAbsent(
            role, _ -> DRIVERS.get(capability).open(new NoSettings(), new Port(role, 0, table)));
    if (overexposure == 1) {
      return capability.cast(device);
    }
    return capability.cast(
        Proxy.newProxyInstance(
            capability.getClassLoader(),
            new Class<?>[] {capability},
            (_, call, values) ->
                call.invoke(
                    device,
                    call.getName().equals("setExposure")
                        ? new Object[] {overexposure * (double) values[0]}
                        : values)));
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
    return made.containsKey(kind) ? made.get(kind) : calibrate(CALIBRATORS.get(kind));
  }

  <S extends Record> Calibration calibrate(Calibrator<S> calibrator, String... settings) {
    calibrator.prerequisites().forEach(this::earlier);
    S bound = SettingTree.parse(settings).bind(calibrator.settingsType());
    long before = measurement.clock();
    Calibration calibration = calibrator.measure(bound, this);
    assertEquals(calibrator.exposures(bound), measurement.clock() - before);
    made.put(calibrator.name(), calibration);
    return calibration;
  }

  Network build(
      RunState state, List<Integer> inputShape, int outputs, long seed, String... settings) {
    EncoderModel model = new EncoderModel();
    EncoderSettings bound = SettingTree.parse(settings).bind(EncoderSettings.class);
    Map<String, Calibration> calibrations = new HashMap<>();
    model.calibrations(bound).forEach(kind -> calibrations.put(kind, earlier(kind)));
    return model.build(bound, new ModelContext(inputShape, outputs, seed, state, calibrations));
  }

  /** A stage by the bench; it is also a {@link Route}. */
  Tensor measure(Stage stage, Tensor input) {
    Tensor output = input.tape().empty(stage.outputShape(input.shape()));
    return measure(
        input.size(0),
        _ -> {
          stage.measure(this, 1, input, output);
          return output;
        });
  }
}
