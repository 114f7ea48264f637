package org.lightloop.compute.statistics;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Nonlinear least squares by the Levenberg-Marquardt method, with numerical derivatives. */
public final class LeastSquares {
  private static final int MOST_ROUNDS = 60;
  private static final double CONVERGED = 1e-5;
  private static final double STEP = 1e-6;
  private static final double MOST_DAMPING = 1e8;

  private LeastSquares() {}

  /** The best terms found, and the root mean square of their residuals. */
  public record Fit(double[] terms, double rmse) {}

  /**
   * Descends from {@code start} to a local minimum. Terms that the data do not fix stay near it.
   */
  public static Fit minimise(UnaryOperator<double[]> residuals, double[] start) {
    double[] terms = start.clone();
    double[] errors = residuals.apply(terms);
    double cost = dot(errors, errors);
    double damping = 1e-3;
    for (int round = 0; round < MOST_ROUNDS; round++) {
      double[][] normal = normalEquations(residuals, terms, errors);
      double before = cost;
      while (cost == before && damping < MOST_DAMPING) {
        double[] trial = solve(normal, damping);
        for (int i = 0; i < trial.length; i++) {
          trial[i] = terms[i] - trial[i];
        }
        double[] trialErrors = residuals.apply(trial);
        double trialCost = dot(trialErrors, trialErrors);
        if (trialCost < cost) {
          terms = trial;
          errors = trialErrors;
          cost = trialCost;
          damping = Math.max(damping / 10, 1e-9);
        } else {
          damping *= 10;
        }
      }
      if (!(before - cost > CONVERGED * before)) {
        break;
      }
    }
    return new Fit(terms, Math.sqrt(cost / errors.length));
  }

  /** The lower triangle of J'J, and J'r as a last row. */
  private static double[][] normalEquations(
      UnaryOperator<double[]> residuals, double[] terms, double[] errors) {
    int n = terms.length;
    double[][] columns = new double[n + 1][];
    columns[n] = errors;
    for (int i = 0; i < n; i++) {
      double[] moved = terms.clone();
      double step = STEP * Math.max(1, Math.abs(terms[i]));
      moved[i] += step;
      double[] column = residuals.apply(moved);
      Arrays.setAll(column, row -> (column[row] - errors[row]) / step);
      columns[i] = column;
    }
    double[][] normal = new double[n + 1][n];
    for (int i = 0; i <= n; i++) {
      for (int j = 0; j <= Math.min(i, n - 1); j++) {
        normal[i][j] = dot(columns[i], columns[j]);
      }
    }
    return normal;
  }

  private static double[] solve(double[][] normal, double damping) {
    int n = normal.length - 1;
    double floor = 1e-6 * IntStream.range(0, n).mapToDouble(i -> normal[i][i]).max().orElseThrow();
    double[][] damped = new double[n][];
    for (int i = 0; i < n; i++) {
      damped[i] = normal[i].clone();
      damped[i][i] += damping * (normal[i][i] + floor);
    }
    Cholesky factor = new Cholesky(damped);
    double[] x = normal[n].clone();
    factor.divide(x);
    factor.divideByTranspose(x);
    return x;
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
