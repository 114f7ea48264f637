package org.lightloop.model.mesh;

import java.util.Arrays;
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
  private static final double DEGENERATE = 1e-10;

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
    double[] start =
        scan(
            Arrays.stream(some).mapToDouble(i -> x[i]).toArray(),
            Arrays.stream(some).mapToDouble(i -> z[i]).toArray(),
            mostPhase);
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

  /**
   * The best terms on a ladder of frequencies. At each, the other terms are a linear regression.
   * Turning each point's phasor from one rung to the next spares the trigonometry.
   */
  private static double[] scan(double[] x, double[] z, double mostPhase) {
    int n = x.length;
    double[] cos = Arrays.stream(x).map(each -> StrictMath.cos(LEAST_PHASE * each)).toArray();
    double[] sin = Arrays.stream(x).map(each -> StrictMath.sin(LEAST_PHASE * each)).toArray();
    double[] turnCos = Arrays.stream(x).map(each -> StrictMath.cos(PHASE_STEP * each)).toArray();
    double[] turnSin = Arrays.stream(x).map(each -> StrictMath.sin(PHASE_STEP * each)).toArray();
    double mean = Arrays.stream(z).average().orElseThrow();
    double[] best = {LEAST_PHASE, mean, 0, 0};
    double mostExplained = 0;
    for (double phase = LEAST_PHASE; phase <= mostPhase; phase += PHASE_STEP) {
      double c = 0, s = 0, cc = 0, cs = 0, zc = 0, zs = 0;
      for (int i = 0; i < n; i++) {
        double re = cos[i];
        double im = sin[i];
        c += re;
        s += im;
        cc += re * re;
        cs += re * im;
        zc += (z[i] - mean) * re;
        zs += (z[i] - mean) * im;
        cos[i] = re * turnCos[i] - im * turnSin[i];
        sin[i] = re * turnSin[i] + im * turnCos[i];
      }
      double ss = n - cc - s * s / n;
      cc -= c * c / n;
      cs -= c * s / n;
      double determinant = cc * ss - cs * cs;
      double byCos = (zc * ss - zs * cs) / determinant;
      double bySin = (zs * cc - zc * cs) / determinant;
      double explained = byCos * zc + bySin * zs;
      // On even steps, some frequencies make the cosine and the sine one and the same.
      if (determinant > DEGENERATE * n * n && explained > mostExplained) {
        mostExplained = explained;
        best = new double[] {phase, mean - (byCos * c + bySin * s) / n, byCos, bySin};
      }
    }
    return best;
  }
}
