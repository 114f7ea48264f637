package org.lightloop.app.anomaly;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.statistics.SymmetricEigen;

/**
 * The leading eigenvectors of the random walk on a neighbour graph (Shi and Malik, 2000). An edge
 * weighs 1 if both ends chose each other, and a half if only one did. The graph is sparse, so they
 * are found by subspace iteration.
 */
final class SpectralEmbedding {
  /** Iterating more vectors than are wanted makes those converge faster. */
  private static final int SPARE_VECTORS = 10;

  private static final int STEPS_PER_ROUND = 10;
  private static final int MOST_ROUNDS = 1000;
  private static final double TOLERANCE = 1e-6;

  private final int[][] graph;
  private final double[] inverseRootDegree;

  SpectralEmbedding(int[][] graph) {
    this.graph = graph;
    double[] degrees = new double[graph.length];
    for (int from = 0; from < graph.length; from++) {
      for (int to : graph[from]) {
        degrees[from] += 0.5;
        degrees[to] += 0.5;
      }
    }
    inverseRootDegree = Arrays.stream(degrees).map(degree -> 1 / Math.sqrt(degree)).toArray();
  }

  /** A row of {@code dimensions} for each point. */
  double[][] coordinates(int dimensions, RandomGenerator random) {
    int count = Math.min(graph.length, dimensions + SPARE_VECTORS);
    double[][] basis =
        Stream.generate(() -> random.doubles(graph.length, -1, 1).toArray())
            .limit(count)
            .toArray(double[][]::new);
    double[][] leading = {};
    for (int round = 0; round < MOST_ROUNDS && !isConverged(leading); round++) {
      Cores.forEach(
          count,
          at -> IntStream.range(0, STEPS_PER_ROUND).forEach(_ -> basis[at] = step(basis[at])));
      orthonormalise(basis);
      leading = ritzVectors(basis, dimensions);
    }
    double[][] rows = new double[graph.length][dimensions];
    for (int point = 0; point < rows.length; point++) {
      for (int axis = 0; axis < dimensions; axis++) {
        rows[point][axis] = leading[axis][point] * inverseRootDegree[point];
      }
    }
    return rows;
  }

  /** Multiplies by 1.5 I + D^-1/2 A D^-1/2, whose eigenvalues are all well above zero. */
  private double[] step(double[] vector) {
    double[] next = Arrays.stream(vector).map(value -> 1.5 * value).toArray();
    for (int from = 0; from < graph.length; from++) {
      for (int to : graph[from]) {
        double weight = 0.5 * inverseRootDegree[from] * inverseRootDegree[to];
        next[from] += weight * vector[to];
        next[to] += weight * vector[from];
      }
    }
    return next;
  }

  private double[][] ritzVectors(double[][] basis, int wanted) {
    double[][] projected =
        Stream.of(basis)
            .map(this::step)
            .map(moved -> Stream.of(basis).mapToDouble(other -> dot(moved, other)).toArray())
            .toArray(double[][]::new);
    double[][] mixtures = SymmetricEigen.of(projected).vectors();
    double[][] vectors = new double[wanted][graph.length];
    for (int axis = 0; axis < wanted; axis++) {
      for (int at = 0; at < basis.length; at++) {
        addScaled(basis[at], mixtures[axis][at], vectors[axis]);
      }
    }
    return vectors;
  }

  private boolean isConverged(double[][] vectors) {
    for (double[] vector : vectors) {
      double[] residual = step(vector);
      addScaled(vector, -dot(vector, residual), residual);
      if (dot(residual, residual) > TOLERANCE * TOLERANCE) {
        return false;
      }
    }
    return vectors.length > 0;
  }

  private static void orthonormalise(double[][] basis) {
    for (int at = 0; at < basis.length; at++) {
      for (int earlier = 0; earlier < at; earlier++) {
        addScaled(basis[earlier], -dot(basis[earlier], basis[at]), basis[at]);
      }
      double length = Math.sqrt(dot(basis[at], basis[at]));
      basis[at] = Arrays.stream(basis[at]).map(value -> value / length).toArray();
    }
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int k = 0; k < a.length; k++) {
      sum += a[k] * b[k];
    }
    return sum;
  }

  private static void addScaled(double[] from, double scale, double[] to) {
    for (int k = 0; k < to.length; k++) {
      to[k] += scale * from[k];
    }
  }
}
