package org.lightloop.model.encoder.calibration;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.lightloop.api.report.Figure;

/** The plots of a fit that is made for each neuron. */
final class FitPlots {
  private static final int CURVE_POINTS = 60;

  private FitPlots() {}

  /** Each neuron's error, then the points and the curve of the best, median and worst neuron. */
  static List<Figure> of(
      String subject,
      String xLabel,
      Pairs points,
      double[] errors,
      IntFunction<DoubleUnaryOperator> curveOf) {
    List<Figure> figures = new ArrayList<>();
    double[] neurons = IntStream.range(0, errors.length).asDoubleStream().toArray();
    figures.add(
        new Figure.Chart(
            subject + ": error of each neuron",
            "neuron",
            "normalised RMSE",
            List.of(new Figure.Series("error", neurons, errors, false))));
    List<Integer> ranked =
        IntStream.range(0, errors.length)
            .boxed()
            .sorted(Comparator.comparingDouble(neuron -> errors[neuron]))
            .toList();
    List<String> ranks = List.of("best", "median", "worst");
    for (int rank = 0; rank < ranks.size(); rank++) {
      int neuron = ranked.get(rank * (errors.length - 1) / 2);
      double[] x = Rows.column(points.x(), neuron);
      double top = Arrays.stream(x).max().orElseThrow();
      double[] along =
          IntStream.rangeClosed(0, CURVE_POINTS)
              .mapToDouble(step -> top * step / CURVE_POINTS)
              .toArray();
      figures.add(
          new Figure.Chart(
              "%s: neuron %d, the %s fit".formatted(subject, neuron, ranks.get(rank)),
              xLabel,
              "reading",
              List.of(
                  new Figure.Series("measured", x, Rows.column(points.y(), neuron), false),
                  new Figure.Series(
                      "fitted",
                      along,
                      Arrays.stream(along).map(curveOf.apply(neuron)).toArray(),
                      true))));
    }
    return figures;
  }
}
