package org.lightloop.compute.statistics;

/** The lower triangular L for which L L' is a given positive definite matrix. */
public final class Cholesky {
  private final double[][] lower;

  /** Reads only the matrix's lower triangle. */
  public Cholesky(double[][] matrix) {
    lower = new double[matrix.length][matrix.length];
    for (int i = 0; i < lower.length; i++) {
      for (int j = 0; j <= i; j++) {
        double rest = matrix[i][j] - dotBefore(j, lower[i], lower[j]);
        lower[i][j] = i == j ? Math.sqrt(rest) : rest / lower[j][j];
      }
    }
  }

  /** Replaces x by the y for which L y = x. */
  public void divide(double[] x) {
    for (int i = 0; i < lower.length; i++) {
      x[i] = (x[i] - dotBefore(i, x, lower[i])) / lower[i][i];
    }
  }

  /** Replaces x by the y for which L' y = x. */
  public void divideByTranspose(double[] x) {
    for (int i = lower.length - 1; i >= 0; i--) {
      for (int j = i + 1; j < lower.length; j++) {
        x[i] -= lower[j][i] * x[j];
      }
      x[i] /= lower[i][i];
    }
  }

  private static double dotBefore(int end, double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < end; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
