package org.lightloop.datasets;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lightloop.api.report.Figure;
import org.lightloop.compute.statistics.PrincipalAxes;

/** Figures that several applications draw. */
public final class CaseFigures {
  private static final int MOST_POINTS = 2000;
  private static final int MOST_FEATURES = 64;
  private static final int MOST_CLASSES = 20;

  private CaseFigures() {}

  public static Figure.Confusion confusion(List<String> classes, int[] truths, int[] answers) {
    long[][] counts = new long[classes.size()][classes.size()];
    for (int index = 0; index < truths.length; index++) {
      counts[truths[index]][answers[index]]++;
    }
    return new Figure.Confusion("Confusion matrix", classes, counts);
  }

  /** The mean of {@code values} at each of the cases' angles. */
  public static Figure.Chart byAngle(String quantity, Cases cases, double[] values) {
    double[] angles = cases.angles();
    SortedMap<Double, Double> means =
        IntStream.range(0, angles.length)
            .boxed()
            .collect(
                Collectors.groupingBy(
                    at -> angles[at], TreeMap::new, Collectors.averagingDouble(at -> values[at])));
    Figure.Series series =
        new Figure.Series(
            quantity,
            means.keySet().stream().mapToDouble(x -> x).toArray(),
            means.values().stream().mapToDouble(y -> y).toArray(),
            true);
    return new Figure.Chart(
        quantity + " by viewing angle", "Viewing angle (degrees)", quantity, List.of(series));
  }

  /** The inputs on a plane, by label; nothing unless they are short, labelled vectors. */
  public static Optional<Figure> latentSpace(Cases cases) {
    List<Integer> shape = cases.inputShape();
    int classes = cases.classes().size();
    if (shape.size() > 1
        || shape.getFirst() < 2
        || shape.getFirst() > MOST_FEATURES
        || classes == 0
        || classes > MOST_CLASSES) {
      return Optional.empty();
    }
    return Optional.of(plane("Latent space", cases.inputs(), cases.labels()));
  }

  /**
   * Vectors along their principal axes. With three or more, the first is left out: in a light
   * sensor it is the brightness, which hides everything else.
   */
  public static Figure plane(String title, List<float[]> vectors, List<String> groups) {
    PrincipalAxes axes = PrincipalAxes.of(vectors);
    List<double[]> points = vectors.stream().map(axes::whiten).toList();
    int across = axes.count() > 2 ? 1 : 0;
    int up = Math.min(across + 1, axes.count() - 1);
    return new Figure.Chart(
        title,
        "Principal component " + (across + 1),
        "Principal component " + (up + 1),
        points(groups, at -> points.get(at)[across], at -> points.get(at)[up]));
  }

  /** One series of points for each group, thinned if there are very many. */
  public static List<Figure.Series> points(
      List<String> groups, IntToDoubleFunction x, IntToDoubleFunction y) {
    Map<String, List<Integer>> members = new TreeMap<>(Folders.NATURAL_ORDER);
    IntStream.range(0, groups.size())
        .forEach(at -> members.computeIfAbsent(groups.get(at), _ -> new ArrayList<>()).add(at));
    int stride = Math.ceilDiv(groups.size(), MOST_POINTS);
    List<Figure.Series> series = new ArrayList<>();
    members.forEach(
        (name, all) -> {
          int[] shown =
              IntStream.iterate(0, n -> n < all.size(), n -> n + stride).map(all::get).toArray();
          series.add(
              new Figure.Series(
                  name,
                  IntStream.of(shown).mapToDouble(x).toArray(),
                  IntStream.of(shown).mapToDouble(y).toArray(),
                  false));
        });
    return series;
  }
}
