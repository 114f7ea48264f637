package org.lightloop.app.anomaly;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.statistics.SymmetricEigen;

/**
 * The leading eigenvectors of the random walk on a neighbour graph (Shi and Malik, 2000). An edge
 * weighs 1 if both ends chose each other, and a half if only one did. The graph is sparse, so they
 * are found by subspace iteration with a Chebyshev filter.
 */
final class SpectralEmbedding {
  /** Iterating more vectors than are wanted makes those converge faster. */
  private static final int SPARE_VECTORS = 10;

  private static final int HIGHEST_DEGREE = 100;

  /** A filter that favours the first vector by more than e to this power would drown the last. */
  private static final double LOG_GREATEST_GAIN = 14;

  /**
   * The filter leaves at least this much between the wanted eigenvalues and those that it damps.
   */
  private static final double LEAST_GAP = 1e-3;

  private static final int MOST_ROUNDS = 200;
  private static final double TOLERANCE = 1e-6;

  private final int points;
  private final double[] inverseRootDegree;

  /** Each point's edges, whichever end chose them, lie from its start to the next point's. */
  private final int[] starts;

  private final int[] ends;
  private final double[] weights;

  SpectralEmbedding(int[][] graph) {
    points = graph.length;
    int[] edges = new int[points];
    for (int from = 0; from < points; from++) {
      for (int to : graph[from]) {
        edges[from]++;
        edges[to]++;
      }
    }
    inverseRootDegree = Arrays.stream(edges).mapToDouble(count -> Math.sqrt(2.0 / count)).toArray();
    starts = new int[points + 1];
    System.arraycopy(edges, 0, starts, 1, points);
    Arrays.parallelPrefix(starts, Integer::sum);
    ends = new int[starts[points]];
    weights = new double[ends.length];
    int[] next = starts.clone();
    for (int from = 0; from < points; from++) {
      for (int to : graph[from]) {
        double weight = 0.5 * inverseRootDegree[from] * inverseRootDegree[to];
        weights[next[from]] = weight;
        ends[next[from]++] = to;
        weights[next[to]] = weight;
        ends[next[to]++] = from;
      }
    }
  }

  /** A row of {@code dimensions} for each point. */
  double[][] coordinates(int dimensions, RandomGenerator random) {
    int count = Math.min(points, dimensions + SPARE_VECTORS);
    double[][] basis =
        Stream.generate(() -> random.doubles(points, -1, 1).toArray())
            .limit(count)
            .toArray(double[][]::new);
    double[][] leading = {};
    for (int round = 0; round < MOST_ROUNDS; round++) {
      orthonormalise(basis);
      SymmetricEigen projected = project(basis);
      leading = mix(basis, projected.vectors(), dimensions);
      if (isConverged(leading)) {
        break;
      }
      double[] values = projected.values();
      double cut = Math.min(values[count - 1], values[dimensions - 1] - LEAST_GAP);
      Cores.forEach(count, at -> basis[at] = filter(basis[at], cut));
    }
    double[][] rows = new double[points][dimensions];
    for (int point = 0; point < rows.length; point++) {
      for (int axis = 0; axis < dimensions; axis++) {
        rows[point][axis] = leading[axis][point] * inverseRootDegree[point];
      }
    }
    return rows;
  }

  /** Applies a polynomial that is small for eigenvalues from -1 to the cut, and steep above. */
  private double[] filter(double[] vector, double cut) {
    double radius = Math.max((cut + 1) / 2, LEAST_GAP);
    double centre = radius - 1;
    double top = (1 - centre) / radius;
    double logGain = StrictMath.log(top + Math.sqrt(top * top - 1));
    int degree = Math.clamp((long) (LOG_GREATEST_GAIN / logGain), 1, HIGHEST_DEGREE);
    double[] earlier = new double[points];
    double[] current = vector;
    for (int k = 0; k < degree; k++) {
      double scale = (k == 0 ? 1 : 2) / radius;
      for (int point = 0; point < points; point++) {
        earlier[point] = scale * (walk(current, point) - centre * current[point]) - earlier[point];
      }
      double[] next = earlier;
      earlier = current;
      current = next;
    }
    return current;
  }

  /** One entry of D^-1/2 A D^-1/2 times the vector. */
  private double walk(double[] vector, int point) {
    double sum = 0;
    for (int edge = starts[point]; edge < starts[point + 1]; edge++) {
      sum += weights[edge] * vector[ends[edge]];
    }
    return sum;
  }

  private double[] step(double[] vector) {
    double[] next = new double[points];
    Arrays.setAll(next, point -> walk(vector, point));
    return next;
  }

  private SymmetricEigen project(double[][] basis) {
    return SymmetricEigen.of(
        Stream.of(basis)
            .map(this::step)
            .map(moved -> Stream.of(basis).mapToDouble(other -> dot(moved, other)).toArray())
            .toArray(double[][]::new));
  }

  private double[][] mix(double[][] basis, double[][] mixtures, int wanted) {
    double[][] vectors = new double[wanted][points];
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
    return true;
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
