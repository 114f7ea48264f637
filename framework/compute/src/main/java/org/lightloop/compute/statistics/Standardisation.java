package org.lightloop.compute.statistics;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Each feature's mean and standard deviation.
 *
 * @param deviation 1 for a feature that never changes
 */
public record Standardisation(double[] mean, double[] deviation) {
  public static Standardisation of(List<float[]> vectors) {
    double[] mean = new double[vectors.getFirst().length];
    double[] squares = new double[mean.length];
    int count = 0;
    // Welford's update, as camera counts have means far above their spread.
    for (float[] vector : vectors) {
      count++;
      for (int k = 0; k < mean.length; k++) {
        double step = vector[k] - mean[k];
        mean[k] += step / count;
        squares[k] += step * (vector[k] - mean[k]);
      }
    }
    return new Standardisation(
        mean,
        Arrays.stream(squares).map(sum -> sum > 0 ? Math.sqrt(sum / vectors.size()) : 1).toArray());
  }

  public double[] apply(float[] vector) {
    return IntStream.range(0, mean.length)
        .mapToDouble(k -> (vector[k] - mean[k]) / deviation[k])
        .toArray();
  }
}
