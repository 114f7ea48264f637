package org.lightloop.model.encoder.calibration;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** One channel of the intensifier: y = a(1 - e^-bx) + c(1 - e^-dx), the paper's equation S1. */
public record Curve(double a, double b, double c, double d) {
  /** The median of the paper's Quick, Draw! recordings, with x and y scaled to their greatest. */
  public static final Curve TYPICAL = new Curve(1.15, 1.25, 0.18, 25);

  private static final double SLOWEST_RATE = 0.05;
  private static final double FASTEST_RATE = 200;
  private static final int COARSE_RATES = 20;
  private static final int REFINEMENTS = 4;

  double at(double x) {
    return a * rise(b, x) + c * rise(d, x);
  }

  /** The same curve for an x and a y that are this many times as large. */
  public Curve stretched(double x, double y) {
    return new Curve(a * y, b / x, c * y, d / x);
  }

  private static double rise(double rate, double x) {
    return 1 - StrictMath.exp(-rate * Math.max(0, x));
  }

  /**
   * Least squares for an x of at most 1, by variable projection: the heights follow from the rates,
   * which are searched on ever finer grids. Heights stay non-negative, so that the curve still
   * rises beyond the data.
   */
  static Curve fit(double[] x, double[] y) {
    double ratio = StrictMath.pow(FASTEST_RATE / SLOWEST_RATE, 1.0 / (COARSE_RATES - 1));
    Curve best = bestOf(ladder(SLOWEST_RATE, ratio, 0, COARSE_RATES - 1), x, y);
    for (int round = 0; round < REFINEMENTS; round++) {
      ratio = Math.sqrt(ratio);
      best =
          bestOf(
              DoubleStream.concat(ladder(best.b, ratio, -2, 2), ladder(best.d, ratio, -2, 2)),
              x,
              y);
    }
    return best;
  }

  private static DoubleStream ladder(double rate, double ratio, int first, int last) {
    return IntStream.rangeClosed(first, last)
        .mapToDouble(rung -> rate * StrictMath.pow(ratio, rung));
  }

  private static Curve bestOf(DoubleStream candidates, double[] x, double[] y) {
    double[] rates = candidates.sorted().toArray();
    List<double[]> terms =
        Arrays.stream(rates)
            .mapToObj(rate -> Arrays.stream(x).map(each -> rise(rate, each)).toArray())
            .toList();
    double[] square = terms.stream().mapToDouble(term -> dot(term, term)).toArray();
    double[] overlap = terms.stream().mapToDouble(term -> dot(term, y)).toArray();
    Curve best = new Curve(0, 1, 0, 1);
    double mostExplained = 0;
    for (int slow = 0; slow < rates.length; slow++) {
      for (int fast = slow; fast < rates.length; fast++) {
        double cross = dot(terms.get(slow), terms.get(fast));
        double determinant = square[slow] * square[fast] - cross * cross;
        boolean distinct = determinant > 1e-9 * cross * cross;
        double c =
            distinct ? (overlap[fast] * square[slow] - overlap[slow] * cross) / determinant : 0;
        double a = (overlap[slow] - c * cross) / square[slow];
        double explained = a * overlap[slow] + c * overlap[fast];
        if (a >= 0 && c >= 0 && explained > mostExplained) {
          mostExplained = explained;
          best = new Curve(a, rates[slow], c, rates[fast]);
        }
      }
    }
    return best;
  }

  private static double dot(double[] first, double[] second) {
    double sum = 0;
    for (int at = 0; at < first.length; at++) {
      sum += first[at] * second[at];
    }
    return sum;
  }
}
