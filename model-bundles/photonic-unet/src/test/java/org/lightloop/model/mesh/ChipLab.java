package org.lightloop.model.mesh;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.device.Capability;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.model.Stage;
import org.lightloop.api.settings.NoSettings;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.device.sim.chip.DacDriver;
import org.lightloop.device.sim.chip.ModulatorsDriver;
import org.lightloop.device.sim.chip.PhotodetectorsDriver;
import org.lightloop.device.sim.chip.table.ChipSettings;
import org.lightloop.device.sim.chip.table.ChipTableDriver;

/** The simulated chip behind its real drivers, without a controller. */
final class ChipLab implements CalibrationBench, Devices {
  final ChipSettings settings;
  final Map<String, Object> devices = new HashMap<>();
  long clock;
  private long id;

  private record Context(String role, long seed, OpticalTable table) implements DriverContext {}

  ChipLab(long seed, String... chip) {
    settings = SettingTree.parse(chip).bind(ChipSettings.class);
    var table =
        (OpticalTable) new ChipTableDriver().open(settings, new Context("table", seed, null));
    Map.<String, Driver<NoSettings>>of(
            "heaters",
            new DacDriver(),
            "modulators",
            new ModulatorsDriver(),
            "detectors",
            new PhotodetectorsDriver())
        .forEach(
            (role, driver) ->
                devices.put(role, driver.open(new NoSettings(), new Context(role, seed, table))));
  }

  <S extends Record> Calibration calibrate(Calibrator<S> calibrator, String... own) {
    return calibrator.measure(
        SettingTree.parse(own)
            .with(SettingTree.parse("size=" + settings.size()))
            .bind(calibrator.settingsType()),
        this);
  }

  @Override
  public Calibration earlier(String kind) {
    return calibrate(new HeatersCalibrator());
  }

  @Override
  public <T> T measure(int exposures, Function<Devices, T> work) {
    T result = work.apply(this);
    id++;
    clock += exposures;
    return result;
  }

  Tensor measure(Stage stage, Tensor input) {
    Tensor output = input.tape().empty(stage.outputShape(input.shape()));
    return measure(
        input.size(0) * stage.exposuresPerSample(),
        bench -> {
          stage.measure(bench, 1, input, output);
          return output;
        });
  }

  @Override
  public Measurement measurement() {
    return new Measurement(Measurement.Purpose.RUN, id, 0, clock);
  }

  @Override
  public <C extends Capability> C get(String role, Class<C> capability) {
    return capability.cast(devices.get(role));
  }

  /** The root mean square of the difference, over that of {@code truth}. */
  static double relativeError(float[] truth, float[] other) {
    return Math.sqrt(
        IntStream.range(0, truth.length).mapToDouble(i -> Math.pow(other[i] - truth[i], 2)).sum()
            / IntStream.range(0, truth.length).mapToDouble(i -> truth[i] * truth[i]).sum());
  }
}
