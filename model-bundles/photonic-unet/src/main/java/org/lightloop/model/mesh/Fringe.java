package org.lightloop.model.mesh;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.lightloop.api.Seeds;
import org.lightloop.compute.statistics.LeastSquares;

/**
 * The curve y = mean + swing cos(alpha u + phi0), where u is the voltage or its square. Both alpha
 * and the swing are positive, and phi0 is within pi of zero.
 */
record Fringe(double alpha, double phi0, double mean, double swing, double rmse) {
  private static final double LEAST_PHASE = 0.5;
  private static final double PHASE_STEP = 0.25;
  private static final int MOST_FRINGES = 50;
  private static final int POINTS_TO_SCAN = 2000;

  double at(double u) {
    return mean + swing * StrictMath.cos(alpha * u + phi0);
  }

  /** Scans alpha, since the error has a minimum for every alias, and refines the best. */
  static Fringe fit(double[] u, double[] y) {
    var us = Arrays.stream(u).summaryStatistics();
    var ys = Arrays.stream(y).summaryStatistics();
    double width = us.getMax() - us.getMin();
    double height = ys.getMax() - ys.getMin();
    double[] x = Arrays.stream(u).map(each -> (each - us.getAverage()) / width).toArray();
    double[] z = Arrays.stream(y).map(each -> (each - ys.getAverage()) / height).toArray();
    // Three points a fringe at the least.
    double mostPhase = Math.TAU * Math.min(MOST_FRINGES, Arrays.stream(u).distinct().count() / 3.0);
    int[] some =
        x.length <= POINTS_TO_SCAN
            ? IntStream.range(0, x.length).toArray()
            : Seeds.stream(0, "scan").ints(POINTS_TO_SCAN, 0, x.length).toArray();
    double[] start = {};
    double least = Double.POSITIVE_INFINITY;
    for (double phase = LEAST_PHASE; phase <= mostPhase; phase += PHASE_STEP) {
      double[] trial = linearFit(phase, x, z, some);
      double cost =
          Arrays.stream(some)
              .mapToDouble(i -> curve(trial, x[i]) - z[i])
              .map(error -> error * error)
              .sum();
      if (cost < least) {
        least = cost;
        start = trial;
      }
    }
    LeastSquares.Fit best =
        LeastSquares.minimise(
            terms ->
                IntStream.range(0, x.length).mapToDouble(i -> curve(terms, x[i]) - z[i]).toArray(),
            start);
    double[] terms = best.terms();
    double alpha = Math.abs(terms[0]) / width;
    double middle = StrictMath.atan2(-Math.signum(terms[0]) * terms[3], terms[2]);
    return new Fringe(
        alpha,
        Math.IEEEremainder(middle - alpha * us.getAverage(), Math.TAU),
        ys.getAverage() + height * terms[1],
        height * StrictMath.hypot(terms[2], terms[3]),
        height * best.rmse());
  }

  /** The terms are the frequency, the mean, and the weights of the cosine and the sine. */
  private static double curve(double[] terms, double x) {
    return terms[1]
        + terms[2] * StrictMath.cos(terms[0] * x)
        + terms[3] * StrictMath.sin(terms[0] * x);
  }

  /** At a given frequency the other terms are a linear regression. */
  private static double[] linearFit(double frequency, double[] x, double[] z, int[] points) {
    double[] c = centred(points, i -> StrictMath.cos(frequency * x[i]));
    double[] s = centred(points, i -> StrictMath.sin(frequency * x[i]));
    double[] y = centred(points, i -> z[i]);
    double determinant = dot(c, c) * dot(s, s) - dot(c, s) * dot(c, s);
    double[] terms = {
      frequency,
      0,
      (dot(y, c) * dot(s, s) - dot(y, s) * dot(c, s)) / determinant,
      (dot(y, s) * dot(c, c) - dot(y, c) * dot(c, s)) / determinant
    };
    terms[1] =
        Arrays.stream(points).mapToDouble(i -> z[i] - curve(terms, x[i])).average().orElseThrow();
    return terms;
  }

  private static double[] centred(int[] points, IntToDoubleFunction value) {
    double[] values = Arrays.stream(points).mapToDouble(value).toArray();
    double mean = Arrays.stream(values).average().orElseThrow();
    return Arrays.stream(values).map(each -> each - mean).toArray();
  }

  private static double dot(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }
}
