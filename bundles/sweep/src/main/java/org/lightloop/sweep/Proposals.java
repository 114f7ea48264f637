package org.lightloop.sweep;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lightloop.api.Seeds;

/**
 * Chooses a trial's values, as a pure function of the seed, its number and the trials before it.
 */
final class Proposals {
  private static final int DRAWS_FOR_AN_UNTRIED_POINT = 2000;

  private Proposals() {}

  /** Empty once every point has been tried. */
  static Optional<Map<String, String>> next(Plan plan, int number, Collection<Trial> ended) {
    RandomGenerator random = Seeds.stream(plan.settings().search().seed(), "sweep", number);
    Set<Map<String, String>> tried = ended.stream().map(Trial::values).collect(Collectors.toSet());
    Stream<double[]> uniform =
        Stream.generate(() -> random.doubles(plan.axes().size()).toArray())
            .limit(DRAWS_FOR_AN_UNTRIED_POINT);
    Stream<double[]> candidates =
        switch (plan.settings().search().method()) {
          case GRID -> Stream.of(gridPoint(plan, number - 1));
          case RANDOM -> uniform;
          case TPE -> Stream.concat(ParzenSearch.promising(plan, ended, random).stream(), uniform);
        };
    return candidates
        .map(point -> values(plan, point))
        .filter(values -> !tried.contains(values))
        .findFirst();
  }

  /** The last key changes fastest. */
  private static double[] gridPoint(Plan plan, int index) {
    List<Axis> axes = List.copyOf(plan.axes().values());
    double[] point = new double[axes.size()];
    int rest = index;
    for (int i = axes.size() - 1; i >= 0; i--) {
      int size = ((Axis.Choices) axes.get(i)).values().size();
      point[i] = (rest % size + 0.5) / size;
      rest /= size;
    }
    return point;
  }

  private static Map<String, String> values(Plan plan, double[] point) {
    Map<String, String> values = new LinkedHashMap<>();
    plan.axes().forEach((key, axis) -> values.put(key, axis.valueAt(point[values.size()])));
    return values;
  }
}
