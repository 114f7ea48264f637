package org.lightloop.model.mesh;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.report.Figure;
import org.lightloop.api.settings.Setting;
import org.lightloop.recorded.Sweep;
import org.lightloop.recorded.SweepFile;
import org.osgi.service.component.annotations.Component;

/** The calibration {@code mzi}: fits one interferometer's recorded voltage sweep. */
@Component
public final class MziCalibrator implements Calibrator<MziCalibrator.Settings> {
  private static final int LEAST_VOLTAGES = 6;
  private static final int CURVE_POINTS = 400;

  /** A fit must leave less than this share of the readings' variance. */
  private static final double WORST_SHARE = 0.5;

  /** How the phase follows the voltage. */
  public enum Law {
    /** A heater: alpha V^2 + phi0. */
    QUADRATIC,
    /** An electro-optic modulator: alpha V + phi0. */
    LINEAR
  }

  /** The settings of {@code mzi}. */
  public record Settings(
      @Setting(doc = "The voltage's column, by heading or by number from 1.", byDefault = "1")
          String x,
      @Setting(doc = "The power's column, by heading or by number from 1.", byDefault = "2")
          String y,
      @Setting(doc = "How the phase follows the voltage.", byDefault = "quadratic") Law law,
      @Setting(doc = "Whether the power is in decibels; by default, if its heading says dB or dBm.")
          Optional<Boolean> decibels) {}

  @Override
  public String name() {
    return "mzi";
  }

  @Override
  public Class<Settings> settingsType() {
    return Settings.class;
  }

  @Override
  public List<DeviceNeed> needs() {
    return List.of();
  }

  @Override
  public long exposures(Settings settings) {
    return 0;
  }

  @Override
  public Calibration nominal(Settings settings) {
    throw needsFile();
  }

  @Override
  public Calibration measure(Settings settings, CalibrationBench bench) {
    throw needsFile();
  }

  @Override
  public Calibration fit(Settings settings, Path recording, DataFiles files) {
    Sweep sweep = SweepFile.read(recording, settings.x, settings.y);
    double[] power =
        settings.decibels.orElse(sweep.yHeading().matches("(?i)(.*[^a-z])?dbm?([^a-z].*)?"))
            ? Arrays.stream(sweep.y()).map(level -> StrictMath.pow(10, level / 10)).toArray()
            : sweep.y();
    double[] drive = drive(settings.law, sweep.x());
    if (Arrays.stream(drive).distinct().count() < LEAST_VOLTAGES) {
      throw new BadInputException(
          recording + ": a fit needs at least " + LEAST_VOLTAGES + " different voltages");
    }
    double mean = Arrays.stream(power).average().orElseThrow();
    double variance =
        Arrays.stream(power).map(each -> (each - mean) * (each - mean)).average().orElseThrow();
    if (Arrays.stream(power).distinct().count() < 2 || !Double.isFinite(variance)) {
      throw new BadInputException(
          recording + ": the power in column '" + settings.y + "' is constant or out of range");
    }
    Fringe fringe = Fringe.fit(drive, power);
    if (!(fringe.rmse() * fringe.rmse() < WORST_SHARE * variance)) {
      throw new BadInputException(recording + ": no cosine fits these columns; check x, y and law");
    }
    Map<String, Double> summary = new LinkedHashMap<>();
    summary.put("alpha", fringe.alpha());
    summary.put("phi0", fringe.phi0());
    summary.put("rmse", fringe.rmse());
    if (settings.law == Law.LINEAR) {
      summary.put("v_pi", Math.PI / fringe.alpha());
    }
    summary.put("mean", fringe.mean());
    summary.put("swing", fringe.swing());
    summary.put("points", (double) power.length);
    var range = Arrays.stream(sweep.x()).summaryStatistics();
    double[] smooth =
        IntStream.range(0, CURVE_POINTS)
            .mapToDouble(
                i -> range.getMin() + (range.getMax() - range.getMin()) * i / (CURVE_POINTS - 1))
            .toArray();
    return new Calibration(
        Map.of(
            "volts", Numbers.array(sweep.x(), power.length),
            "power", Numbers.array(power, power.length),
            "fit_volts", Numbers.array(smooth, CURVE_POINTS),
            "fit_power",
                Numbers.array(
                    Arrays.stream(drive(settings.law, smooth)).map(fringe::at).toArray(),
                    CURVE_POINTS)),
        summary);
  }

  @Override
  public List<Figure> plot(Calibration calibration) {
    return List.of(
        new Figure.Chart(
            "Sweep",
            "volts",
            "power",
            List.of(
                new Figure.Series(
                    "recorded",
                    Numbers.of(calibration, "volts"),
                    Numbers.of(calibration, "power"),
                    false),
                new Figure.Series(
                    "fitted",
                    Numbers.of(calibration, "fit_volts"),
                    Numbers.of(calibration, "fit_power"),
                    true))));
  }

  private static double[] drive(Law law, double[] volts) {
    return law == Law.LINEAR ? volts : Arrays.stream(volts).map(each -> each * each).toArray();
  }

  private static BadInputException needsFile() {
    return new BadInputException(
        "the mzi calibration fits a recorded CSV file; to sweep a chip on a bench, use 'calibrate"
            + " heaters'");
  }
}
