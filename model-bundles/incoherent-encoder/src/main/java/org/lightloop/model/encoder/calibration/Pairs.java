package org.lightloop.model.encoder.calibration;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;

/** Matching rows of inputs and readings, with a column for each neuron. */
record Pairs(List<float[]> x, List<float[]> y) {
  private static final int PLOTTED = 120;

  static Pairs empty() {
    return new Pairs(new ArrayList<>(), new ArrayList<>());
  }

  void addAll(Pairs more) {
    x.addAll(more.x);
    y.addAll(more.y);
  }

  int neurons() {
    return x.getFirst().length;
  }

  /** Evenly spaced rows, few enough to keep for a plot. */
  Pairs thinned() {
    int step = Math.ceilDiv(x.size(), PLOTTED);
    int[] kept = IntStream.iterate(0, row -> row < x.size(), row -> row + step).toArray();
    return new Pairs(
        IntStream.of(kept).mapToObj(x::get).toList(), IntStream.of(kept).mapToObj(y::get).toList());
  }

  void requireVariation() {
    for (int neuron = 0; neuron < neurons(); neuron++) {
      for (List<float[]> side : List.of(x, y)) {
        DoubleSummaryStatistics range =
            Arrays.stream(Rows.column(side, neuron)).summaryStatistics();
        if (range.getMax() <= Math.max(0, range.getMin())) {
          throw new BadInputException(
              "the %s of neuron %d never rises above %s, so nothing can be fitted"
                  .formatted(side == x ? "input" : "reading", neuron, range.getMax()));
        }
      }
    }
  }
}
