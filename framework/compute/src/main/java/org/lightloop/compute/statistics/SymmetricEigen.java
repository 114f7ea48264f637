package org.lightloop.compute.statistics;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The eigenvalues of a small symmetric matrix, largest first, by Jacobi's rotations.
 *
 * @param vectors row i is the unit eigenvector of value i, with its largest entry positive
 */
public record SymmetricEigen(double[] values, double[][] vectors) {
  private static final int MOST_SWEEPS = 50;
  private static final double NEGLIGIBLE = 1e-15;

  public static SymmetricEigen of(double[][] matrix) {
    int n = matrix.length;
    double[][] a = Stream.of(matrix).map(double[]::clone).toArray(double[][]::new);
    double[][] rows = new double[n][n];
    IntStream.range(0, n).forEach(i -> rows[i][i] = 1);
    boolean changed = true;
    for (int sweep = 0; changed && sweep < MOST_SWEEPS; sweep++) {
      changed = false;
      for (int p = 0; p < n; p++) {
        for (int q = p + 1; q < n; q++) {
          if (Math.abs(a[p][q]) > NEGLIGIBLE * (Math.abs(a[p][p]) + Math.abs(a[q][q]))) {
            annul(a, rows, p, q);
            changed = true;
          }
        }
      }
    }
    List<Integer> order =
        IntStream.range(0, n).boxed().sorted(Comparator.comparingDouble(i -> -a[i][i])).toList();
    return new SymmetricEigen(
        order.stream().mapToDouble(i -> a[i][i]).toArray(),
        order.stream().map(i -> upright(rows[i])).toArray(double[][]::new));
  }

  private static void annul(double[][] a, double[][] rows, int p, int q) {
    double cotangent = (a[q][q] - a[p][p]) / (2 * a[p][q]);
    double tangent =
        Math.copySign(1, cotangent) / (Math.abs(cotangent) + Math.sqrt(cotangent * cotangent + 1));
    double cosine = 1 / Math.sqrt(tangent * tangent + 1);
    double sine = tangent * cosine;
    rotate(a[p], a[q], cosine, sine);
    rotate(rows[p], rows[q], cosine, sine);
    for (double[] row : a) {
      double kept = row[p];
      row[p] = cosine * kept - sine * row[q];
      row[q] = sine * kept + cosine * row[q];
    }
  }

  private static void rotate(double[] first, double[] second, double cosine, double sine) {
    for (int k = 0; k < first.length; k++) {
      double kept = first[k];
      first[k] = cosine * kept - sine * second[k];
      second[k] = sine * kept + cosine * second[k];
    }
  }

  private static double[] upright(double[] vector) {
    double largest = Arrays.stream(vector).reduce(0, (x, y) -> Math.abs(y) > Math.abs(x) ? y : x);
    return Arrays.stream(vector).map(entry -> entry * Math.signum(largest)).toArray();
  }
}
