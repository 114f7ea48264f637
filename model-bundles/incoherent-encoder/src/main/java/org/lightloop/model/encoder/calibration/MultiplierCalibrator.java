package org.lightloop.model.encoder.calibration;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
import org.lightloop.model.encoder.bench.Alignment;
import org.lightloop.model.encoder.bench.Cells;
import org.lightloop.model.encoder.bench.Frames;
import org.lightloop.model.encoder.bench.Optics;
import org.lightloop.model.encoder.bench.Resampler;
import org.lightloop.model.encoder.bench.Roles;
import org.lightloop.model.encoder.bench.Tap;
import org.osgi.service.component.annotations.Component;

/** Compares each neuron of both multipliers with the dot product that it should give. */
@Component(service = Calibrator.class)
public final class MultiplierCalibrator implements Calibrator<MultiplierCalibrator.Settings> {
  public static final String KIND = "multiplier";
  private static final int MASKS = 12;
  private static final int PICTURES = 16;
  private static final double GREATEST_COVER = 0.35;

  /** The gain while measuring, or where a file has its arrays. */
  public record Settings(
      @Setting(
              doc = "The intensifier's gain voltage while it lights the second multiplier.",
              byDefault = "3.3",
              min = 0)
          double volts,
      @Setting(
              doc = "In a file, the ideal dot products, with a column for each neuron.",
              byDefault = "x")
          String x,
      @Setting(doc = "In a file, the readings.", byDefault = "y") String y) {}

  /** From lit LCD pixels to the first monitor's counts. */
  public static NeuronLines first(Calibration calibration) {
    return new NeuronLines(Rows.of(calibration, "lcd1_lines"));
  }

  /** From the second monitor's counts to the output camera's. */
  public static NeuronLines second(Calibration calibration) {
    return new NeuronLines(Rows.of(calibration, "lcd2_lines"));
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
    return List.of(Lcds.KIND, AlignmentCalibrator.KIND, InputCalibrator.KIND);
  }

  @Override
  public long exposures(Settings settings) {
    return MASKS * PICTURES;
  }

  @Override
  public Calibration nominal(Settings settings) {
    return Flawless.multiplier();
  }

  @Override
  public Calibration measure(Settings settings, CalibrationBench bench) {
    Lcds lcds = Lcds.from(bench.earlier(Lcds.KIND));
    Alignment alignment = AlignmentCalibrator.read(bench.earlier(AlignmentCalibrator.KIND));
    double blur = InputCalibrator.blur(bench.earlier(InputCalibrator.KIND));
    Pairs first = Pairs.empty();
    Pairs second = Pairs.empty();
    for (int mask = 0; mask < MASKS; mask++) {
      int index = mask;
      List<Pairs> both =
          bench.measure(
              PICTURES,
              devices ->
                  tryMasks(
                      new Optics(devices, lcds.exposures(), settings.volts(), 1),
                      lcds,
                      alignment,
                      blur,
                      Seeds.stream(0, KIND, index)));
      first.addAll(both.get(0));
      second.addAll(both.get(1));
    }
    return summarise(Map.of("lcd1_", first, "lcd2_", second));
  }

  private static List<Pairs> tryMasks(
      Optics optics, Lcds lcds, Alignment alignment, double blur, RandomGenerator random) {
    Cells one = optics.layout().first();
    Cells two = optics.layout().second();
    int side = optics.layout().side();
    List<float[]> firstWeights = randomWeights(one, 4, random);
    List<float[]> secondWeights = randomWeights(two, 1, random);
    optics.showFirst(
        one.mask(Rows.stack(firstWeights).toFloats(), one.weightsEach(), lcds.first(), alignment));
    optics.showSecond(
        two.mask(
            Rows.stack(secondWeights).toFloats(),
            two.weightsEach(),
            lcds.second(),
            Alignment.centred(two)));
    List<float[]> pictures =
        IntStream.range(0, PICTURES)
            .mapToObj(n -> TestPatterns.speckles(side, 2, GREATEST_COVER * n / PICTURES, random))
            .toList();
    List<List<float[]>> seen =
        optics.expose(pictures, Tap.values()).values().stream().map(Frames::unclipped).toList();
    List<float[]> blurred = new Resampler(new Size(side, side), side, blur).apply(pictures);
    return List.of(
        new Pairs(products(blurred, firstWeights), seen.get(Tap.FIRST_LCD.ordinal())),
        new Pairs(
            products(seen.get(Tap.PHOSPHOR.ordinal()), secondWeights),
            seen.get(Tap.OUTPUT.ordinal())));
  }

  /** Squares of uniform numbers: mostly dark, as trained weights are. */
  private static List<float[]> randomWeights(Cells cells, int grain, RandomGenerator random) {
    return Stream.generate(
            () ->
                TestPatterns.patches(
                    cells.weightsAcross(), grain, () -> Math.pow(random.nextDouble(), 2)))
        .limit(cells.count())
        .toList();
  }

  private static List<float[]> products(List<float[]> inputs, List<float[]> weights) {
    return inputs.stream()
        .map(input -> Rows.make(weights.size(), neuron -> dot(input, weights.get(neuron))))
        .toList();
  }

  private static double dot(float[] first, float[] second) {
    double sum = 0;
    for (int at = 0; at < first.length; at++) {
      sum += first[at] * second[at];
    }
    return sum;
  }

  @Override
  public Calibration fit(Settings settings, Path recording, DataFiles files) {
    RecordedArrays file = new RecordedArrays(recording, files);
    Pairs points = file.pairs(settings.x(), settings.y(), 3);
    return file.naming(() -> summarise(Map.of("", points)));
  }

  private static Calibration summarise(Map<String, Pairs> byPrefix) {
    Map<String, DataArray> arrays = new TreeMap<>();
    Map<String, Double> summary = new TreeMap<>();
    byPrefix.forEach(
        (prefix, points) -> {
          NeuronLines fitted = NeuronLines.fit(points);
          arrays.put(prefix + "lines", Rows.stack(fitted.lines()));
          arrays.put(prefix + "x", Rows.stack(points.thinned().x()));
          arrays.put(prefix + "y", Rows.stack(points.thinned().y()));
          summary.put(
              prefix + "mean_nrmse", Arrays.stream(fitted.errors()).average().orElseThrow());
          summary.put(prefix + "worst_nrmse", Arrays.stream(fitted.errors()).max().orElseThrow());
        });
    return new Calibration(arrays, summary);
  }

  @Override
  public List<Figure> plot(Calibration calibration) {
    List<Figure> figures = new ArrayList<>();
    for (String prefix : List.of("", "lcd1_", "lcd2_")) {
      if (calibration.arrays().containsKey(prefix + "lines")) {
        NeuronLines fitted = new NeuronLines(Rows.of(calibration, prefix + "lines"));
        Pairs points =
            new Pairs(Rows.of(calibration, prefix + "x"), Rows.of(calibration, prefix + "y"));
        String subject = ("Multiplier " + prefix.replace("_", "")).strip();
        figures.addAll(
            FitPlots.of(
                subject,
                "ideal dot product",
                points,
                fitted.errors(),
                neuron -> x -> fitted.reading(neuron, x)));
      }
    }
    return figures;
  }
}
