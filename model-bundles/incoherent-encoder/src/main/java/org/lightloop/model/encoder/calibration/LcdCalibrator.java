package org.lightloop.model.encoder.calibration;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Seeds;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Devices;
import org.lightloop.api.report.Figure;
import org.lightloop.api.settings.Setting;
import org.lightloop.model.encoder.bench.Exposures;
import org.lightloop.model.encoder.bench.Frames;
import org.lightloop.model.encoder.bench.LookUpTable;
import org.lightloop.model.encoder.bench.Optics;
import org.lightloop.model.encoder.bench.Roles;
import org.lightloop.model.encoder.bench.Tap;
import org.osgi.service.component.annotations.Component;

/** Finds each LCD's transmission at each grey level, and the cameras' black levels. */
@Component(service = Calibrator.class)
public final class LcdCalibrator implements Calibrator<LcdCalibrator.Settings> {
  private static final int LEVEL_STEP = 5;
  private static final int SWEPT = (LookUpTable.LEVELS - 1) / LEVEL_STEP + 1;
  private static final int DARK_FRAMES = 16;

  /** The second LCD is lit through the intensifier, which must not see a full field. */
  private static final double DIM = 0.12;

  /** The exposures chosen here hold for every later calibration and run. */
  public record Settings(
      @Setting(
              doc = "Exposure of the camera that sees the first LCD.",
              byDefault = "1ms",
              min = 1e-6)
          Duration monitor1Exposure,
      @Setting(
              doc = "Exposure of the camera that sees the phosphor.",
              byDefault = "1ms",
              min = 1e-6)
          Duration monitor2Exposure,
      @Setting(doc = "Exposure of the output camera.", byDefault = "1ms", min = 1e-6)
          Duration cameraExposure,
      @Setting(
              doc = "The intensifier's gain voltage while it lights the second LCD.",
              byDefault = "3.3",
              min = 0)
          double volts,
      @Setting(doc = "In a file, the array of grey levels.", byDefault = "x") String x,
      @Setting(
              doc = "In a file, the array of readings, with the dark level taken off.",
              byDefault = "y")
          String y) {}

  @Override
  public String name() {
    return Lcds.KIND;
  }

  @Override
  public Class<Settings> settingsType() {
    return Settings.class;
  }

  @Override
  public List<DeviceNeed> needs() {
    return Roles.ENCODER;
  }

  @Override
  public long exposures(Settings settings) {
    return DARK_FRAMES + 2L * SWEPT;
  }

  @Override
  public Calibration nominal(Settings settings) {
    return Flawless.lcd();
  }

  @Override
  public Calibration measure(Settings settings, CalibrationBench bench) {
    List<Duration> times =
        List.of(
            settings.monitor1Exposure(), settings.monitor2Exposure(), settings.cameraExposure());
    float[] seconds = Rows.make(times.size(), tap -> times.get(tap).toNanos() / 1e9);
    Exposures exposures =
        new Exposures(
            seconds, bench.measure(DARK_FRAMES, devices -> blackLevels(devices, seconds)));
    Response first =
        sweep(bench, (devices, level) -> readFirst(new Optics(devices, exposures, 0, 1), level));
    int clear = new LookUpTable(first.transmission()).level(1);
    Response second =
        sweep(
            bench,
            (devices, level) ->
                readSecond(new Optics(devices, exposures, settings.volts(), 1), clear, level));
    return new Calibration(
        Map.of(
            "transmission", Rows.stack(List.of(first.transmission(), second.transmission())),
            "seconds", Rows.stack(List.of(seconds)),
            "black", Rows.stack(List.of(exposures.black()))),
        Map.of(
            "lcd1_least_transmission", first.least(), "lcd2_least_transmission", second.least()));
  }

  private static float[] blackLevels(Devices devices, float[] seconds) {
    Optics optics = new Optics(devices, new Exposures(seconds, new float[seconds.length]), 0, 1);
    List<float[]> dark =
        Collections.nCopies(DARK_FRAMES, TestPatterns.uniform(optics.layout().side(), 0));
    List<Frames> frames = List.copyOf(optics.expose(dark, Tap.values()).values());
    return Rows.make(frames.size(), tap -> frames.get(tap).mean());
  }

  private static double readFirst(Optics optics, int level) {
    optics.showFirst(optics.layout().first().uniform(level));
    return total(
        optics.expose(List.of(TestPatterns.uniform(optics.layout().side(), 1)), Tap.FIRST_LCD));
  }

  /** Relative to the phosphor, which takes the intensifier's noise out. */
  private static double readSecond(Optics optics, int clear, int level) {
    optics.showFirst(optics.layout().first().uniform(clear));
    optics.showSecond(optics.layout().second().uniform(level));
    float[] dim = TestPatterns.speckles(optics.layout().side(), 1, DIM, Seeds.stream(0, "lcd"));
    List<Frames> frames =
        List.copyOf(optics.expose(List.of(dim), Tap.PHOSPHOR, Tap.OUTPUT).values());
    return total(frames.get(1)) / Math.max(1, total(frames.get(0)));
  }

  private static double total(Frames frames) {
    return Rows.values(frames.unclipped().getFirst()).sum();
  }

  private static Response sweep(CalibrationBench bench, BiFunction<Devices, Integer, Double> read) {
    SortedMap<Double, Double> readings = new TreeMap<>();
    for (int step = 0; step < SWEPT; step++) {
      int level = step * LEVEL_STEP;
      readings.put((double) level, bench.measure(1, devices -> read.apply(devices, level)));
    }
    return Response.through(new TreeMap<>(readings));
  }

  @Override
  public Calibration fit(Settings settings, Path recording, DataFiles files) {
    RecordedArrays file = new RecordedArrays(recording, files);
    Pairs sweep = file.pairs(settings.x(), settings.y(), 2);
    if (sweep.neurons() != 1
        || sweep.x().stream().anyMatch(level -> level[0] < 0 || level[0] >= LookUpTable.LEVELS)) {
      throw file.refusal("'" + settings.x() + "' must be a list of grey levels from 0 to 255");
    }
    TreeMap<Double, Double> means =
        IntStream.range(0, sweep.x().size())
            .boxed()
            .collect(
                Collectors.groupingBy(
                    row -> (double) sweep.x().get(row)[0],
                    TreeMap::new,
                    Collectors.averagingDouble(row -> sweep.y().get(row)[0])));
    Response response = file.naming(() -> Response.through(means));
    return new Calibration(
        Map.of("transmission", Rows.stack(List.of(response.transmission()))),
        Map.of("least_transmission", response.least()));
  }

  @Override
  public List<Figure> plot(Calibration calibration) {
    double[] levels = IntStream.range(0, LookUpTable.LEVELS).asDoubleStream().toArray();
    List<Figure.Series> curves = new ArrayList<>();
    for (float[] curve : Rows.of(calibration, "transmission")) {
      curves.add(
          new Figure.Series(
              "LCD " + (curves.size() + 1), levels, Rows.values(curve).toArray(), true));
    }
    return List.of(new Figure.Chart("LCD response", "grey level", "transmission", curves));
  }

  /**
   * One LCD's curve.
   *
   * @param transmission for each level, scaled to run from 0 to 1
   * @param least the least reading over the greatest: one over the extinction ratio
   */
  private record Response(float[] transmission, double least) {
    static Response through(TreeMap<Double, Double> readings) {
      double low = Collections.min(readings.values());
      double high = Collections.max(readings.values());
      if (high <= 0 || high < 2 * low) {
        throw new BadInputException(
            "an LCD's readings run only from %.4g to %.4g over its grey levels; is the light on, and are the polarisers crossed?"
                .formatted(low, high));
      }
      return new Response(
          Rows.make(LookUpTable.LEVELS, level -> (between(readings, level) - low) / (high - low)),
          low / high);
    }

    private static double between(TreeMap<Double, Double> readings, double level) {
      Map.Entry<Double, Double> below =
          Objects.requireNonNullElse(readings.floorEntry(level), readings.firstEntry());
      Map.Entry<Double, Double> above =
          Objects.requireNonNullElse(readings.ceilingEntry(level), readings.lastEntry());
      double span = above.getKey() - below.getKey();
      return below.getValue()
          + (span == 0
              ? 0
              : (level - below.getKey()) / span * (above.getValue() - below.getValue()));
    }
  }
}
