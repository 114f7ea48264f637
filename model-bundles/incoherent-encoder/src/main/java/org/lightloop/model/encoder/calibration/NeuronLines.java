package org.lightloop.model.encoder.calibration;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Each neuron's reading as a straight line of its ideal dot product.
 *
 * @param lines for each neuron: slope, intercept, and the RMSE over its greatest reading
 */
public record NeuronLines(List<float[]> lines) {
  static NeuronLines fit(Pairs points) {
    points.requireVariation();
    return new NeuronLines(
        IntStream.range(0, points.neurons())
            .mapToObj(
                neuron -> line(Rows.column(points.x(), neuron), Rows.column(points.y(), neuron)))
            .toList());
  }

  private static float[] line(double[] x, double[] y) {
    double meanX = mean(x.length, n -> x[n]);
    double meanY = mean(x.length, n -> y[n]);
    double slope =
        mean(x.length, n -> (x[n] - meanX) * (y[n] - meanY))
            / mean(x.length, n -> Math.pow(x[n] - meanX, 2));
    double intercept = meanY - slope * meanX;
    double rmse = Math.sqrt(mean(x.length, n -> Math.pow(y[n] - slope * x[n] - intercept, 2)));
    return new float[] {
      (float) slope, (float) intercept, (float) (rmse / Arrays.stream(y).max().orElseThrow())
    };
  }

  private static double mean(int count, IntToDoubleFunction valueAt) {
    return IntStream.range(0, count).mapToDouble(valueAt).average().orElseThrow();
  }

  /** The dot product that gives this reading. */
  public float product(int neuron, float reading) {
    return (reading - lines.get(neuron)[1]) / lines.get(neuron)[0];
  }

  double reading(int neuron, double product) {
    return lines.get(neuron)[0] * product + lines.get(neuron)[1];
  }

  double[] errors() {
    return Rows.column(lines, 2);
  }
}
