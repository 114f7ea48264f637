package org.lightloop.model.spiking.calibration;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.GreyDisplay;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;
import org.lightloop.api.report.Figure;
import org.lightloop.api.settings.Length;
import org.lightloop.api.settings.Setting;
import org.lightloop.model.spiking.bench.Frames;
import org.lightloop.model.spiking.bench.SlmCorrection;
import org.lightloop.model.spiking.bench.Stored;
import org.lightloop.model.spiking.bench.Unit;
import org.lightloop.slm.PictureFile;
import org.osgi.service.component.annotations.Component;

/**
 * The calibration {@code slm-flatness}: the maker's picture of the phase that makes a panel flat,
 * with 256 levels to a turn.
 */
@Component(service = Calibrator.class)
public final class SlmFlatnessCalibrator extends UnitCalibrator<SlmFlatnessCalibrator.Settings> {
  private static final Pattern NAMED_WAVELENGTH =
      Pattern.compile("(?i)(?<![\\d.])([1-9]\\d{2,3})\\s?nm");
  private static final int PLOTTED_SIDE = 400;

  /** A picture that was made for another wavelength is unwrapped and scaled. */
  public record Settings(
      @Setting(doc = "The laser's wavelength.", byDefault = "520nm", min = 1e-7, max = 1e-2)
          Length wavelength,
      @Setting(
              doc = "The picture's wavelength; by default that in its name, or else the laser's.",
              min = 1e-7,
              max = 1e-2)
          Optional<Length> madeFor) {}

  public SlmFlatnessCalibrator() {
    super(SlmCorrection.FLATNESS, Settings.class);
  }

  @Override
  public List<DeviceNeed> needs() {
    return List.of(new DeviceNeed(Unit.SLM, GreyDisplay.class));
  }

  @Override
  public long exposures(Settings settings) {
    return 0;
  }

  @Override
  public Calibration measure(Settings settings, CalibrationBench bench) {
    throw new BadInputException(
        "the %s calibration is made from the maker's picture: calibrate %1$s FILE --bench BENCH"
            .formatted(name()));
  }

  @Override
  public Calibration fit(Settings settings, Path recording, DataFiles files) {
    return read(settings, recording);
  }

  static Calibration read(Settings settings, Path file) {
    GreyFrame picture = PictureFile.read(file);
    Matcher named = NAMED_WAVELENGTH.matcher(String.valueOf(file.getFileName()));
    Length madeFor =
        settings
            .madeFor()
            .orElseGet(
                () -> named.find() ? Length.parse(named.group(1) + "nm") : settings.wavelength());
    double scale = madeFor.metres() / settings.wavelength().metres();
    int[] surface = unwrapped(picture);
    if (scale != 1 && !isSmooth(surface, picture.size())) {
      throw new BadInputException(
          file + " is not a smooth surface, so it cannot be scaled to another wavelength");
    }
    var range = IntStream.of(surface).summaryStatistics();
    Map<String, Double> summary = new LinkedHashMap<>();
    summary.put("width", (double) picture.size().width());
    summary.put("height", (double) picture.size().height());
    summary.put("scaled_by", scale);
    summary.put("turns_peak_to_valley", scale * (range.getMax() - range.getMin()) / Frames.LEVELS);
    GreyFrame scaled =
        Frames.grey(picture.size(), pixel -> (int) Math.round(scale * surface[pixel]));
    return new Calibration(Map.of(SlmCorrection.FLATNESS_ARRAY, Stored.of(scaled)), summary);
  }

  /** Takes the shorter way round from each pixel to the next: down the left edge, then along. */
  private static int[] unwrapped(GreyFrame picture) {
    byte[] levels = picture.levels();
    int width = picture.size().width();
    int[] surface = new int[levels.length];
    surface[0] = Byte.toUnsignedInt(levels[0]);
    for (int pixel = 1; pixel < levels.length; pixel++) {
      int before = pixel % width == 0 ? pixel - width : pixel - 1;
      surface[pixel] = surface[before] + (byte) (levels[pixel] - levels[before]);
    }
    return surface;
  }

  /** Rows that were unwrapped apart from each other agree if no turn was missed. */
  private static boolean isSmooth(int[] surface, Size size) {
    return IntStream.range(size.width(), surface.length)
        .allMatch(
            pixel -> Math.abs(surface[pixel] - surface[pixel - size.width()]) < Frames.LEVELS / 2);
  }

  @Override
  public List<Figure> plot(Calibration calibration) {
    GreyFrame whole = Stored.picture(Stored.array(calibration, SlmCorrection.FLATNESS_ARRAY));
    Size size = whole.size();
    int stride = Math.ceilDiv(Math.max(size.width(), size.height()), PLOTTED_SIDE);
    Size small = new Size(Math.ceilDiv(size.height(), stride), Math.ceilDiv(size.width(), stride));
    GreyFrame thinned =
        Frames.grey(
            small,
            pixel ->
                whole
                    .levels()[
                    stride * (pixel / small.width() * size.width() + pixel % small.width())]);
    return List.of(
        new Figure.Gallery(
            "Flatness correction, from 0 to 2π",
            List.of("the whole panel"),
            List.of(
                new Figure.PictureRow(
                    "", List.of(shown(Stored.of(thinned), Figure.Palette.PHASE))))));
  }
}
