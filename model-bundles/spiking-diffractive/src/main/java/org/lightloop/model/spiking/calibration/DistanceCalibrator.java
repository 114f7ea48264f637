package org.lightloop.model.spiking.calibration;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.calibration.OptionalCalibration;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;
import org.lightloop.api.report.Figure;
import org.lightloop.model.spiking.bench.Frames;
import org.lightloop.model.spiking.bench.Placement;
import org.lightloop.model.spiking.bench.Registration;
import org.lightloop.model.spiking.bench.Stored;
import org.lightloop.model.spiking.bench.Unit;
import org.osgi.service.component.annotations.Component;

/**
 * The calibration {@code spike-distance}: the distance at which the hologram of a resolution chart
 * is sharpest. A lens on the SLM moves the focus, so the sensor stays where it is.
 */
@Component(service = Calibrator.class)
public final class DistanceCalibrator extends UnitCalibrator<Geometry> {
  private static final int COARSE_REACH = 8;
  private static final int FINE_REACH = 3;
  private static final int LADDER_STEPS = 10;
  private static final int LEVEL_STEPS = 8;

  /** The chart with the focus at {@code stretch} times the model's distance. */
  private record Trial(double stretch, float[] picture, double sharpness) {}

  public DistanceCalibrator() {
    super(Placement.DISTANCE, Geometry.class);
  }

  /** Any bench is registered first, since a shift of one pixel would pass for a blur. */
  @Override
  public List<OptionalCalibration> optionalPrerequisites(Geometry geometry) {
    List<OptionalCalibration> earlier =
        new ArrayList<>(new SetUp(geometry).before(Registration.KIND));
    earlier.add(
        new OptionalCalibration(
            Registration.KIND, geometry.keys(), _ -> OptionalCalibration.Need.REQUIRED));
    return earlier;
  }

  @Override
  public long exposures(Geometry geometry) {
    return LEVEL_STEPS + (2L * (COARSE_REACH + FINE_REACH) + 2) * ladder(1).exposures(1);
  }

  private static Ladder ladder(double illumination) {
    return new Ladder(0.15 * illumination, Math.sqrt(2), LADDER_STEPS);
  }

  @Override
  public Calibration measure(Geometry geometry, CalibrationBench bench) {
    Placement placement = placement(geometry, bench);
    ResolutionChart chart = new ResolutionChart(geometry);
    GreyFrame hologram = chart.hologram();
    float[] ideal = chart.idealPicture(hologram);
    Ladder ladder =
        ladder(bench.measure(LEVEL_STEPS, devices -> illumination(new Unit(devices), placement)));
    List<BitFrame> allOn = List.of(placement.pattern(Frames.where(geometry.size(), _ -> true)));
    Function<Double, Trial> look =
        stretch -> {
          Placement focused = placement.at(stretch);
          GreyFrame picture = focused.picture(hologram);
          float[] seen =
              bench.measure(
                  ladder.exposures(1),
                  devices -> {
                    Unit unit = new Unit(devices);
                    unit.show(picture, 1);
                    return ladder.pictures(unit, allOn, focused::spikes).getFirst();
                  });
          return new Trial(stretch, seen, sharpness(seen, ideal));
        };
    // A step of this size bends the wave at the window's edge by a sixteenth of a turn.
    double depth = Math.min(0.05, 0.5 * StrictMath.pow(geometry.blur() / geometry.window(), 2));
    List<Trial> coarse = sweep(look, 1, Math.max(0.02, depth), COARSE_REACH);
    Trial best = sharpest(coarse);
    if (best == coarse.getFirst() || best == coarse.getLast()) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "the chart is sharp nowhere from %.1f to %.1f mm; move the sensor %s the SLM",
              1e3 * geometry.distance().metres() * coarse.getFirst().stretch(),
              1e3 * geometry.distance().metres() * coarse.getLast().stretch(),
              best == coarse.getFirst() ? "away from" : "towards"));
    }
    List<Trial> fine = sweep(look, best.stretch(), Math.max(depth / 4, 0.003), FINE_REACH);
    double metres = peak(fine) * geometry.distance().metres();
    Map<String, Double> summary = new LinkedHashMap<>();
    summary.put("distance_mm", 1e3 * metres);
    summary.put("too_far_by_mm", 1e3 * (metres - geometry.distance().metres()));
    summary.put("sharpness", sharpest(fine).sharpness());
    summary.put("sharpness_uncorrected", coarse.get(COARSE_REACH).sharpness());
    List<Trial> all =
        Stream.concat(coarse.stream(), fine.stream())
            .sorted(Comparator.comparingDouble(Trial::stretch))
            .toList();
    int side = geometry.window();
    return new Calibration(
        Map.of(
            Placement.DISTANCE_ARRAY,
            Stored.of(new double[] {metres}),
            "trial_mm",
            Stored.of(
                all.stream()
                    .mapToDouble(each -> 1e3 * each.stretch() * geometry.distance().metres())
                    .toArray()),
            "sharpness",
            Stored.of(all.stream().mapToDouble(Trial::sharpness).toArray()),
            "chart",
            Stored.of(Frames.grey(geometry.size(), pixel -> chart.bars().isOn(pixel) ? 255 : 0)),
            "uncorrected",
            DataArray.of(coarse.get(COARSE_REACH).picture(), side, side),
            "sharpest",
            DataArray.of(sharpest(fine).picture(), side, side)),
        summary);
  }

  /** The light's level at which half of the window fires, with every mirror on. */
  private static double illumination(Unit unit, Placement placement) {
    Size window = placement.window();
    List<BitFrame> allOn = List.of(Frames.where(window, _ -> true));
    unit.show(placement.picture(Frames.flat(window)), 1);
    return placement.levelWhere(
        unit, unit.leisurelyRate(), allOn, window.pixels() / 2, LEVEL_STEPS);
  }

  private static List<Trial> sweep(
      Function<Double, Trial> look, double centre, double step, int reach) {
    return IntStream.rangeClosed(-reach, reach)
        .mapToObj(n -> look.apply(centre + n * step))
        .toList();
  }

  private static Trial sharpest(List<Trial> trials) {
    return Collections.max(trials, Comparator.comparingDouble(Trial::sharpness));
  }

  /**
   * The correlation with the sharp chart, whose bars and speckle any blur smears. Measures that
   * need no reference, such as the variance, also grow as the lens narrows the beam.
   */
  private static double sharpness(float[] seen, float[] ideal) {
    double spread = covariance(seen, seen);
    if (spread == 0) {
      throw new BadInputException("the sensor sees nothing of the chart; check the beam path");
    }
    return covariance(seen, ideal) / Math.sqrt(spread * covariance(ideal, ideal));
  }

  private static double covariance(float[] one, float[] other) {
    double oneSum = 0;
    double otherSum = 0;
    double products = 0;
    for (int i = 0; i < one.length; i++) {
      oneSum += one[i];
      otherSum += other[i];
      products += one[i] * other[i];
    }
    return products - oneSum * otherSum / one.length;
  }

  /** The top of the parabola that fits evenly spaced trials, or the best of them if it has none. */
  private static double peak(List<Trial> trials) {
    double meanSquare = FINE_REACH * (FINE_REACH + 1) / 3.0;
    double slope = 0;
    double bend = 0;
    double bendNorm = 0;
    for (int n = -FINE_REACH; n <= FINE_REACH; n++) {
      double sharpness = trials.get(n + FINE_REACH).sharpness();
      slope += n * sharpness / (meanSquare * trials.size());
      bend += (n * n - meanSquare) * sharpness;
      bendNorm += (n * n - meanSquare) * (n * n - meanSquare);
    }
    double steps = -slope * bendNorm / (2 * bend);
    return bend < 0 && Math.abs(steps) <= FINE_REACH
        ? trials.get(FINE_REACH).stretch()
            + steps * (trials.get(1).stretch() - trials.get(0).stretch())
        : sharpest(trials).stretch();
  }

  @Override
  public List<Figure> plot(Calibration calibration) {
    return List.of(
        new Figure.Chart(
            "Sharpness of the chart",
            "distance of the focus (mm)",
            "correlation with the sharp chart",
            List.of(
                new Figure.Series(
                    "measured",
                    Stored.numbers(calibration, "trial_mm"),
                    Stored.numbers(calibration, "sharpness"),
                    true))),
        gallery(
            "The chart and its hologram on the sensor",
            calibration,
            "chart",
            "uncorrected",
            "sharpest"));
  }
}
