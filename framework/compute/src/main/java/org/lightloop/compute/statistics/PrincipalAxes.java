package org.lightloop.compute.statistics;

import java.util.List;
import java.util.stream.IntStream;

/** Principal component analysis of standardised features. The cost is cubic in their number. */
public record PrincipalAxes(Standardisation standardisation, SymmetricEigen correlation) {
  /** An axis with less variance than this holds only the rounding of floats. */
  private static final double LEAST_VARIANCE = 1e-10;

  public static PrincipalAxes of(List<float[]> vectors) {
    Standardisation standardisation = Standardisation.of(vectors);
    int n = standardisation.mean().length;
    double[][] correlation = new double[n][n];
    for (float[] vector : vectors) {
      double[] z = standardisation.apply(vector);
      for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
          correlation[i][j] += z[i] * z[j] / vectors.size();
        }
      }
    }
    return new PrincipalAxes(standardisation, SymmetricEigen.of(correlation));
  }

  public int count() {
    return correlation.values().length;
  }

  /**
   * The weights on centred features that give one component with unit variance; 0 if it is flat.
   */
  public double[] whitening(int component) {
    double variance = correlation.values()[component];
    double gain = variance > LEAST_VARIANCE ? 1 / Math.sqrt(variance) : 0;
    return IntStream.range(0, count())
        .mapToDouble(
            k -> gain * correlation.vectors()[component][k] / standardisation.deviation()[k])
        .toArray();
  }

  /** The vector's components, each scaled to unit variance. */
  public double[] whiten(float[] vector) {
    double[] components = new double[count()];
    for (int component = 0; component < components.length; component++) {
      double[] weights = whitening(component);
      for (int k = 0; k < weights.length; k++) {
        components[component] += weights[k] * (vector[k] - standardisation.mean()[k]);
      }
    }
    return components;
  }
}
