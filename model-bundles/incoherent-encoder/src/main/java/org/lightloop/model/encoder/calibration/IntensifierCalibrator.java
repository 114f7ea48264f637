package org.lightloop.model.encoder.calibration;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Seeds;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.report.Figure;
import org.lightloop.api.settings.Setting;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.model.encoder.bench.Frames;
import org.lightloop.model.encoder.bench.Optics;
import org.lightloop.model.encoder.bench.Roles;
import org.lightloop.model.encoder.bench.Tap;
import org.osgi.service.component.annotations.Component;

/** Fits a {@link Curve} to each neuron, with x and y scaled to that neuron's greatest. */
@Component(service = Calibrator.class)
public final class IntensifierCalibrator implements Calibrator<IntensifierCalibrator.Settings> {
  public static final String KIND = "intensifier";
  private static final int FRAMES_AT_ONCE = 256;

  /** The sweep on the bench, or where a file has its arrays. */
  public record Settings(
      @Setting(
              doc = "The gain voltage. Runs use the one that was calibrated.",
              byDefault = "3.3",
              min = 0)
          double volts,
      @Setting(
              doc = "The greatest share of the picture that the sweep lights.",
              byDefault = "0.1",
              min = 0.001,
              max = 1)
          double cover,
      @Setting(doc = "Points of the sweep.", byDefault = "1024", min = 16, max = 100_000)
          int points,
      @Setting(
              doc = "In a file, the light before the intensifier, with a column for each neuron.",
              byDefault = "x")
          String x,
      @Setting(doc = "In a file, the light after it.", byDefault = "y") String y) {}

  /**
   * A calibration from the bench.
   *
   * @param curves from lit LCD pixels to units of {@code counts}
   * @param counts the second monitor's counts for an activation of 1
   * @param scatter the noise about the curves, relative to the activation
   */
  public record Tube(List<Curve> curves, double counts, double scatter, double volts) {}

  public static Tube read(Calibration calibration) {
    Double volts = calibration.summary().get("volts");
    if (volts == null) {
      throw new BadInputException(
          "a run needs an intensifier calibration that was made on its bench");
    }
    double counts =
        Arrays.stream(Rows.column(Rows.of(calibration, "greatest"), 1)).average().orElseThrow();
    double scatter =
        Arrays.stream(Rows.column(Rows.of(calibration, "errors"), 1)).average().orElseThrow();
    return new Tube(
        curves(calibration).stream().map(curve -> curve.stretched(1, 1 / counts)).toList(),
        counts,
        scatter,
        volts);
  }

  /** In the units of the data. */
  private static List<Curve> curves(Calibration calibration) {
    List<Curve> curves = new ArrayList<>();
    List<float[]> greatest = Rows.of(calibration, "greatest");
    for (float[] row : Rows.of(calibration, "coefficients")) {
      float[] tops = greatest.get(curves.size());
      curves.add(new Curve(row[0], row[1], row[2], row[3]).stretched(tops[0], tops[1]));
    }
    return curves;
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
    return List.of(Lcds.KIND, MultiplierCalibrator.KIND);
  }

  @Override
  public long exposures(Settings settings) {
    return settings.points();
  }

  @Override
  public Calibration nominal(Settings settings) {
    return Flawless.intensifier();
  }

  @Override
  public Calibration measure(Settings settings, CalibrationBench bench) {
    Lcds lcds = Lcds.from(bench.earlier(Lcds.KIND));
    NeuronLines lines = MultiplierCalibrator.first(bench.earlier(MultiplierCalibrator.KIND));
    Pairs points = Pairs.empty();
    for (int done = 0; done < settings.points(); done += FRAMES_AT_ONCE) {
      int from = done;
      int to = Math.min(settings.points(), done + FRAMES_AT_ONCE);
      points.addAll(
          bench.measure(
              to - from,
              devices -> sweep(lcds.clear(devices, settings.volts()), settings, from, to, lines)));
    }
    Calibration fitted = fitCurves(points);
    Map<String, Double> summary = new TreeMap<>(fitted.summary());
    summary.put("volts", settings.volts());
    return new Calibration(fitted.arrays(), summary);
  }

  private static Pairs sweep(
      Optics optics, Settings settings, int from, int to, NeuronLines lines) {
    RandomGenerator random = Seeds.stream(0, KIND, from);
    List<float[]> pictures =
        IntStream.range(from, to)
            .mapToDouble(point -> settings.cover() * point / settings.points())
            .mapToObj(cover -> TestPatterns.speckles(optics.layout().side(), 1, cover, random))
            .toList();
    List<Frames> seen = List.copyOf(optics.expose(pictures, Tap.FIRST_LCD, Tap.PHOSPHOR).values());
    List<float[]> light =
        seen.get(0).unclipped().stream()
            .map(row -> Rows.make(row.length, neuron -> lines.product(neuron, row[neuron])))
            .toList();
    return new Pairs(light, seen.get(1).unclipped());
  }

  @Override
  public Calibration fit(Settings settings, Path recording, DataFiles files) {
    RecordedArrays file = new RecordedArrays(recording, files);
    Pairs points = file.pairs(settings.x(), settings.y(), 5);
    return file.naming(() -> fitCurves(points));
  }

  private static Calibration fitCurves(Pairs points) {
    points.requireVariation();
    record Fit(float[] coefficients, float[] greatest, float[] errors) {}
    Fit[] fits = new Fit[points.neurons()];
    Cores.forEach(
        fits.length,
        neuron -> {
          double[] x = Rows.column(points.x(), neuron);
          double[] y = Rows.column(points.y(), neuron);
          float[] tops = {scaleToOne(x), scaleToOne(y)};
          Curve curve = Curve.fit(x, y);
          double rmse = rms(x.length, n -> y[n] - curve.at(x[n]));
          fits[neuron] =
              new Fit(
                  new float[] {
                    (float) curve.a(), (float) curve.b(), (float) curve.c(), (float) curve.d()
                  },
                  tops,
                  new float[] {(float) rmse, (float) (rmse / rms(y.length, n -> y[n]))});
        });
    List<float[]> coefficients = Arrays.stream(fits).map(Fit::coefficients).toList();
    List<float[]> greatest = Arrays.stream(fits).map(Fit::greatest).toList();
    List<float[]> errors = Arrays.stream(fits).map(Fit::errors).toList();
    double[] nrmse = Rows.column(errors, 0);
    return new Calibration(
        Map.of(
            "coefficients", Rows.stack(coefficients),
            "greatest", Rows.stack(greatest),
            "errors", Rows.stack(errors),
            "x", Rows.stack(points.thinned().x()),
            "y", Rows.stack(points.thinned().y())),
        Map.of(
            "mean_nrmse", Arrays.stream(nrmse).average().orElseThrow(),
            "worst_nrmse", Arrays.stream(nrmse).max().orElseThrow(),
            "neurons", (double) nrmse.length));
  }

  /** Divides by the greatest value, which it gives. */
  private static float scaleToOne(double[] values) {
    double top = Arrays.stream(values).max().orElseThrow();
    Arrays.setAll(values, n -> values[n] / top);
    return (float) top;
  }

  private static double rms(int count, IntToDoubleFunction valueAt) {
    return Math.sqrt(
        IntStream.range(0, count)
            .mapToDouble(valueAt)
            .map(value -> value * value)
            .average()
            .orElseThrow());
  }

  @Override
  public List<Figure> plot(Calibration calibration) {
    List<Curve> curves = curves(calibration);
    Pairs points = new Pairs(Rows.of(calibration, "x"), Rows.of(calibration, "y"));
    return FitPlots.of(
        "Intensifier",
        "light in",
        points,
        Rows.column(Rows.of(calibration, "errors"), 0),
        neuron -> curves.get(neuron)::at);
  }
}
