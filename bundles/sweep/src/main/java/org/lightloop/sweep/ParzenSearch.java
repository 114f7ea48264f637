package org.lightloop.sweep;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * The tree-structured Parzen estimator (Bergstra et al., 2011), with kernels over all keys jointly.
 * It fits one density l to the best trials and one, g, to the rest, draws from l and prefers a high
 * l / g.
 */
final class ParzenSearch {
  private static final int RANDOM_START = 6;
  private static final double GOOD_SHARE = 0.2;
  private static final int CANDIDATES = 32;

  private ParzenSearch() {}

  /** Points in the unit cube, the most promising first; none until there are trials to go by. */
  static List<double[]> promising(Plan plan, Collection<Trial> ended, RandomGenerator random) {
    if (ended.size() < RANDOM_START) {
      return List.of();
    }
    List<Axis> axes = List.copyOf(plan.axes().values());
    List<double[]> points =
        plan.ranked(ended).stream()
            .map(
                trial ->
                    plan.axes().entrySet().stream()
                        .mapToDouble(axis -> axis.getValue().positionOf(trial.value(axis.getKey())))
                        .toArray())
            .toList();
    int split = (int) Math.ceil(GOOD_SHARE * points.size());
    // Scott's rule, on a fifth of the range.
    double width = 0.2 * Math.pow(points.size(), -1.0 / (axes.size() + 4));
    Density good = new Density(axes, points.subList(0, split), width);
    Density rest = new Density(axes, points.subList(split, points.size()), width);
    return Stream.generate(() -> good.draw(random))
        .limit(CANDIDATES)
        .map(point -> Map.entry(rest.at(point) / good.at(point), point))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }

  /** One kernel on each centre and one uniform part, of equal weight. */
  private record Density(List<Axis> axes, List<double[]> centres, double width) {
    /** How often a kernel leaves its centre's choice for a random one. */
    private static final double STRAYING = 0.3;

    double[] draw(RandomGenerator random) {
      double[] point = random.doubles(axes.size()).toArray();
      int part = random.nextInt(centres.size() + 1);
      for (int i = 0; part < centres.size() && i < point.length; i++) {
        double centre = centres.get(part)[i];
        if (axes.get(i) instanceof Axis.Range) {
          // Reflected at both ends.
          point[i] = Math.abs(Math.IEEEremainder(random.nextGaussian(centre, width), 2));
        } else if (random.nextDouble() >= STRAYING) {
          point[i] = centre;
        }
      }
      return point;
    }

    double at(double[] point) {
      double sum = 1;
      for (double[] centre : centres) {
        double product = 1;
        for (int i = 0; i < point.length; i++) {
          product *= kernel(axes.get(i), centre[i], point[i]);
        }
        sum += product;
      }
      return sum / (centres.size() + 1);
    }

    private double kernel(Axis axis, double centre, double x) {
      return switch (axis) {
        case Axis.Range _ -> bell(x - centre) + bell(x + centre) + bell(2 - x - centre);
        case Axis.Choices(List<String> values) ->
            STRAYING
                + (axis.valueAt(x).equals(axis.valueAt(centre))
                    ? (1 - STRAYING) * values.size()
                    : 0);
      };
    }

    private double bell(double distance) {
      return Math.exp(-0.5 * Math.pow(distance / width, 2)) / (width * Math.sqrt(2 * Math.PI));
    }
  }
}
