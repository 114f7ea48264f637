package org.lightloop.formats;

import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** The least, the greatest, the sum and the count of the values that are not NaN. */
record Totals(double min, double max, double sum, long count) {
  private static final int RUN = 2048;
  private static final int RUNS_IN_A_TASK = 128;
  private static final Totals NONE =
      new Totals(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0, 0);

  /**
   * Sums run by run, which loses fewer digits than one long sum, and in a fixed order.
   *
   * @param values fills a run with the values from an index on; any thread may call it
   */
  static Totals of(int length, ObjIntConsumer<double[]> values) {
    int task = RUN * RUNS_IN_A_TASK;
    return IntStream.range(0, Math.ceilDiv(length, task))
        .parallel()
        .mapToObj(index -> of(index * task, Math.min(task, length - index * task), values))
        .toList()
        .stream()
        .reduce(NONE, Totals::plus);
  }

  private static Totals of(int from, int length, ObjIntConsumer<double[]> values) {
    Totals totals = NONE;
    double[] whole = new double[RUN];
    for (int done = 0; done < length; done += RUN) {
      double[] run = length - done < RUN ? new double[length - done] : whole;
      values.accept(run, from + done);
      totals = totals.plus(of(run));
    }
    return totals;
  }

  private static Totals of(double[] run) {
    double min = NONE.min;
    double max = NONE.max;
    double sum = 0;
    int nans = 0;
    for (double value : run) {
      if (!(value >= min && value <= max)) {
        if (Double.isNaN(value)) {
          nans++;
          continue;
        }
        min = Math.min(min, value);
        max = Math.max(max, value);
      }
      sum += value;
    }
    return new Totals(min, max, sum, run.length - nans);
  }

  private Totals plus(Totals other) {
    return new Totals(
        Math.min(min, other.min), Math.max(max, other.max), sum + other.sum, count + other.count);
  }
}
