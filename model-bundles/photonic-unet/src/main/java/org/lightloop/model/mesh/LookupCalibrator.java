package org.lightloop.model.mesh;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.model.ResponseTable;
import org.lightloop.api.report.Figure;
import org.lightloop.api.settings.Setting;
import org.osgi.service.component.annotations.Component;

/**
 * The calibration {@code lookup}: the chip's response to every joint setting. It is measured twice,
 * at the calibrated voltages and at those of an ideal chip, which is what direct deployment sets.
 */
@Component
public final class LookupCalibrator implements Calibrator<LookupCalibrator.Settings> {
  static final String NAME = "lookup";
  static final String CALIBRATED = "calibrated";
  static final String UNCALIBRATED = "uncalibrated";

  private static final int SETTINGS_AT_ONCE = 128;

  /** The settings of {@code lookup}. */
  public record Settings(
      @Setting(
              doc = "The chip's inputs, attenuators and outputs: 4 or 8.",
              byDefault = "4",
              min = 4,
              max = 32)
          int size,
      @Setting(doc = "Levels of each attenuator.", byDefault = "8", min = 2, max = 4096) int levels,
      @Setting(doc = "Readings averaged for each entry.", byDefault = "16", min = 1, max = 1000)
          int readings) {
    public Settings {
      if (Integer.bitCount(size) != 1) {
        throw new BadInputException("the chip's size must be a power of two, not " + size);
      }
      ResponseTable.settings(size, levels);
    }

    int count() {
      return ResponseTable.settings(size, levels);
    }
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Class<Settings> settingsType() {
    return Settings.class;
  }

  @Override
  public List<DeviceNeed> needs() {
    return ChipBench.NEEDS;
  }

  @Override
  public List<String> prerequisites() {
    return List.of(HeatersCalibrator.NAME);
  }

  @Override
  public long exposures(Settings settings) {
    return 2L * settings.count()
        + (long) Math.ceilDiv(settings.count(), SETTINGS_AT_ONCE)
            * Recalibration.exposures(settings.size);
  }

  @Override
  public Calibration nominal(Settings settings) {
    float[] dark = new float[settings.count() * settings.size * settings.size];
    return calibration(settings, Heaters.ideal(settings.size), dark, dark);
  }

  @Override
  public Calibration measure(Settings settings, CalibrationBench bench) {
    int size = settings.size;
    Heaters heaters = Heaters.from(bench.earlier(HeatersCalibrator.NAME));
    if (heaters.size() != size) {
      throw new BadInputException(
          "calibration.lookup.size is %d, and calibration.heaters.size is %d"
              .formatted(size, heaters.size()));
    }
    VoltageMap map = new VoltageMap(heaters);
    float[] grid = ResponseTable.grid(size, settings.levels);
    FloatBuffer calibrated = FloatBuffer.allocate(grid.length * size);
    FloatBuffer uncalibrated = FloatBuffer.allocate(grid.length * size);
    for (int from = 0; from < grid.length; from += SETTINGS_AT_ONCE * size) {
      float[] some =
          Arrays.copyOfRange(grid, from, Math.min(grid.length, from + SETTINGS_AT_ONCE * size));
      List<float[]> both =
          bench.measure(
              2 * some.length / size + Recalibration.exposures(size),
              devices -> {
                ChipBench chip = new ChipBench(devices, size);
                Recalibration now = Recalibration.measure(chip, map);
                return List.of(
                    now.responses(chip, some, settings.readings),
                    now.uncorrected().responses(chip, some, settings.readings));
              });
      calibrated.put(both.getFirst());
      uncalibrated.put(both.getLast());
    }
    return calibration(settings, heaters, calibrated.array(), uncalibrated.array());
  }

  @Override
  public List<Figure> plot(Calibration calibration) {
    ResponseTable table = table(calibration, CALIBRATED);
    int size = table.size();
    double[] levels = IntStream.range(0, table.levels()).asDoubleStream().toArray();
    List<Figure.Series> outputs =
        IntStream.range(0, size)
            .mapToObj(
                output ->
                    new Figure.Series(
                        "output " + (output + 1),
                        levels,
                        Arrays.stream(levels)
                            .map(level -> table.values().get(((int) level * size + output) * size))
                            .toArray(),
                        true))
            .toList();
    return List.of(
        new Figure.Chart(
            "Input 1, with the other attenuators at their lowest level",
            "level of attenuator 1",
            "response",
            outputs));
  }

  /** One of the two tables, whose array has an axis for each control and two for the response. */
  static ResponseTable table(Calibration calibration, String which) {
    DataArray values = Numbers.stored(calibration, which);
    return new ResponseTable(
        values.shape().getLast(),
        values.shape().getFirst(),
        Floats.of(values.toFloats()),
        Optional.empty());
  }

  /** The heaters' fit is kept with the tables, since they hold for its voltages only. */
  private static Calibration calibration(
      Settings settings, Heaters heaters, float[] calibrated, float[] uncalibrated) {
    int[] shape =
        IntStream.range(0, settings.size + 2)
            .map(axis -> axis < settings.size ? settings.levels : settings.size)
            .toArray();
    Map<String, DataArray> arrays = new HashMap<>(heaters.arrays());
    arrays.put(CALIBRATED, DataArray.of(calibrated, shape));
    arrays.put(UNCALIBRATED, DataArray.of(uncalibrated, shape));
    return new Calibration(
        arrays,
        new TreeMap<>(
            Map.of(
                "settings",
                (double) settings.count(),
                "table_bytes",
                (double) calibrated.length * Float.BYTES)));
  }
}
