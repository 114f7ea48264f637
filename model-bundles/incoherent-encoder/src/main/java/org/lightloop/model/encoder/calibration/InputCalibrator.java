package org.lightloop.model.encoder.calibration;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.api.Seeds;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Size;
import org.lightloop.api.report.Figure;
import org.lightloop.api.settings.Setting;
import org.lightloop.model.encoder.bench.Resampler;
import org.lightloop.model.encoder.bench.Roles;
import org.lightloop.model.encoder.bench.Tap;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Captures DMD pictures as the first LCD sees them, and fits the blur between the two. The twin
 * applies that blur, so it also holds for augmented pictures, which no capture could cover.
 */
@Component(service = Calibrator.class)
public final class InputCalibrator implements Calibrator<InputCalibrator.Settings> {
  public static final String KIND = "inputs";
  private static final int PATTERNS = 12;
  private static final int FITTED = 32;
  private static final int PLOTTED = 6;
  private static final int BLUR_STEPS = 80;
  private static final double BLUR_STEP = 0.05;

  private final DataFiles files;

  /** Which pictures to capture, or where a file has them. */
  public record Settings(
      @Setting(
              doc = "A file with a stack of square pictures to capture; test patterns if none.",
              byDefault = "")
          Optional<Path> pictures,
      @Setting(doc = "In a recorded file, the pictures that were shown.", byDefault = "x") String x,
      @Setting(doc = "In a recorded file, the pictures that were captured.", byDefault = "y")
          String y) {}

  @Activate
  public InputCalibrator(@Reference DataFiles files) {
    this.files = files;
  }

  /** The sigma of the blur, in LCD pixels. */
  public static double blur(Calibration calibration) {
    return Rows.of(calibration, "blur").getFirst()[0];
  }

  @Override
  public String name() {
    return KIND;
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
  public List<String> prerequisites() {
    return Viewfinder.PREREQUISITES;
  }

  @Override
  public long exposures(Settings settings) {
    return 1L
        + settings
            .pictures()
            .map(file -> new RecordedArrays(file, files).rows("pictures", "").size())
            .orElse(PATTERNS);
  }

  @Override
  public Calibration nominal(Settings settings) {
    return Flawless.inputs();
  }

  @Override
  public Calibration measure(Settings settings, CalibrationBench bench) {
    Viewfinder viewfinder = new Viewfinder(bench);
    int side = viewfinder.side();
    RandomGenerator random = Seeds.stream(0, KIND);
    List<float[]> shown =
        settings
            .pictures()
            .map(file -> stack(new RecordedArrays(file, files), "pictures", "", side))
            .orElseGet(
                () ->
                    IntStream.range(0, PATTERNS)
                        .mapToObj(n -> TestPatterns.speckles(side, 2 + n % 4, 0.3, random))
                        .toList());
    return compare(
        shown, viewfinder.capture(shown, (optics, some) -> optics.expose(some, Tap.FIRST_LCD)));
  }

  @Override
  public Calibration fit(Settings settings, Path recording, DataFiles recordings) {
    RecordedArrays file = new RecordedArrays(recording, recordings);
    int side = file.side(file.rows("y", settings.y()), settings.y());
    List<float[]> shown = stack(file, "x", settings.x(), side);
    List<float[]> captured = stack(file, "y", settings.y(), side);
    if (shown.size() != captured.size()) {
      throw file.refusal(
          "'%s' has %d pictures, and '%s' has %d"
              .formatted(settings.x(), shown.size(), settings.y(), captured.size()));
    }
    return compare(shown, captured);
  }

  /** A stack of pictures at this size, scaled so that its brightest pixel is 1. */
  private static List<float[]> stack(RecordedArrays file, String setting, String key, int side) {
    List<float[]> rows = file.rows(setting, key);
    int own = file.side(rows, key);
    double top = rows.stream().flatMapToDouble(Rows::values).max().orElseThrow();
    if (top <= 0) {
      throw file.refusal("its pictures are all dark");
    }
    return new Resampler(new Size(own, own), side, 0)
        .apply(rows.stream().map(row -> Rows.make(row.length, at -> row[at] / top)).toList());
  }

  private static Calibration compare(List<float[]> shown, List<float[]> captured) {
    int side = (int) Math.sqrt(shown.getFirst().length);
    List<float[]> some = shown.subList(0, Math.min(FITTED, shown.size()));
    double blur = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int step = 0; step <= BLUR_STEPS; step++) {
      double error =
          mismatch(
              new Resampler(new Size(side, side), side, step * BLUR_STEP).apply(some), captured);
      if (error < least) {
        least = error;
        blur = step * BLUR_STEP;
      }
    }
    return new Calibration(
        Map.of(
            "shown",
            Rows.stack(shown),
            "captured",
            Rows.stack(captured),
            "blur",
            DataArray.of(new float[] {(float) blur}, 1)),
        Map.of("blur", blur, "relative_error", least));
  }

  /** The relative L2 error that is left after the best overall gain. */
  private static double mismatch(List<float[]> expected, List<float[]> captured) {
    double both = 0;
    double first = Double.MIN_NORMAL;
    double second = Double.MIN_NORMAL;
    for (int n = 0; n < expected.size(); n++) {
      for (int at = 0; at < expected.get(n).length; at++) {
        double a = expected.get(n)[at];
        double b = captured.get(n)[at];
        both += a * b;
        first += a * a;
        second += b * b;
      }
    }
    return Math.sqrt(Math.max(0, 1 - both / first * both / second));
  }

  @Override
  public List<Figure> plot(Calibration calibration) {
    List<Figure.PictureRow> rows =
        Stream.of("shown", "captured")
            .map(
                name ->
                    new Figure.PictureRow(
                        name,
                        Rows.of(calibration, name).stream()
                            .limit(PLOTTED)
                            .map(Viewfinder::picture)
                            .toList()))
            .toList();
    List<String> columns =
        IntStream.range(0, rows.getFirst().pictures().size()).mapToObj(String::valueOf).toList();
    return List.of(new Figure.Gallery("Inputs as the first LCD sees them", columns, rows));
  }
}
