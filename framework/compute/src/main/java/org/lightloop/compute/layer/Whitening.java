package org.lightloop.compute.layer;

import java.util.Arrays;
import java.util.List;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.statistics.Cholesky;

/**
 * Batch normalisation that also removes the correlations between a few channels, by the Cholesky
 * factor of their covariance. It uses the batch's statistics only on a tape that trains it, with
 * more samples than channels, and its running ones otherwise.
 */
public final class Whitening {
  /** The work for each sample grows with the square of this. */
  public static final int MOST_CHANNELS = 64;

  private static final double EPSILON = 1e-7;

  /** This share of each variance keeps a covariance positive definite once rounded to floats. */
  private static final double RIDGE = 1e-5;

  private final int channels;
  private final Parameter gain;
  private final Floats runningMean;
  private final Floats runningCovariance;
  private final RunningAverage running;

  public Whitening(RunState scope, int channels) {
    if (channels > MOST_CHANNELS) {
      throw new IllegalArgumentException(
          "whitening takes at most " + MOST_CHANNELS + " channels, not " + channels);
    }
    this.channels = channels;
    gain = scope.parameter("gain", new int[] {channels}, values -> values.fill(_ -> 1));
    runningMean = scope.array("mean", channels).floats();
    runningCovariance =
        scope
            .parameter(
                "covariance",
                new int[] {channels, channels},
                values -> values.fill(at -> at / channels == at % channels ? 1 : 0))
            .floats();
    running = new RunningAverage(scope);
  }

  public List<Parameter> parameters() {
    return List.of(gain);
  }

  /** Whitens [batch, channels]. */
  public Tensor apply(Tensor input) {
    Tensor gains = input.tape().use(gain);
    int batch = input.size(0);
    boolean learning = gains.needsGradient() && batch > channels;
    if (gains.needsGradient() && !learning && running.isEmpty()) {
      throw new BadInputException(
          "whitening %d values needs a training batch of more than %d samples, not %d"
              .formatted(channels, channels, batch));
    }
    double[][] white = rows(input.floats(), batch);
    double[] mean = learning ? mean(white) : rows(runningMean, 1)[0];
    for (double[] row : white) {
      Arrays.setAll(row, c -> row[c] - mean[c]);
    }
    double[][] covariance =
        learning ? meanProducts(white, white) : rows(runningCovariance, channels);
    if (learning) {
      remember(mean, covariance);
    }
    for (int c = 0; c < channels; c++) {
      covariance[c][c] += RIDGE * covariance[c][c] + EPSILON;
    }
    Cholesky factor = new Cholesky(covariance);
    Arrays.stream(white).forEach(factor::divide);
    Tensor output = input.tape().result(input.shape(), input, gains);
    output
        .floats()
        .fill(at -> white[at / channels][at % channels] * gains.floats().get(at % channels));
    input
        .tape()
        .onBackward(
            output,
            () -> {
              double[][] gradient = passGains(rows(output.gradient(), batch), white, gains);
              if (learning) {
                passStatistics(gradient, white);
              }
              Arrays.stream(gradient).forEach(factor::divideByTranspose);
              Gradients.add(input, to -> to.fill(at -> gradient[at / channels][at % channels]));
            });
    return output;
  }

  private void remember(double[] mean, double[][] covariance) {
    running.advance();
    running.include(mean, runningMean);
    for (int c = 0; c < channels; c++) {
      running.include(covariance[c], runningCovariance.part(c, channels));
    }
  }

  private double[][] passGains(double[][] gradient, double[][] white, Tensor gains) {
    for (int c = 0; c < channels; c++) {
      double byGain = 0;
      for (int n = 0; n < white.length; n++) {
        byGain += gradient[n][c] * white[n][c];
        gradient[n][c] *= gains.floats().get(c);
      }
      if (gains.needsGradient()) {
        gains.gradient().add(c, (float) byGain);
      }
    }
    return gradient;
  }

  /** Subtracts what each value does to the loss by moving the batch's mean and covariance. */
  private void passStatistics(double[][] gradient, double[][] white) {
    double[] mean = mean(gradient);
    double[][] products = meanProducts(gradient, white);
    for (int n = 0; n < white.length; n++) {
      for (int i = 0; i < channels; i++) {
        gradient[n][i] -= mean[i];
        for (int j = 0; j < channels; j++) {
          gradient[n][i] -= products[Math.max(i, j)][Math.min(i, j)] * white[n][j];
        }
      }
    }
  }

  private double[] mean(double[][] rows) {
    double[] mean = new double[channels];
    for (double[] row : rows) {
      Arrays.setAll(mean, c -> mean[c] + row[c] / rows.length);
    }
    return mean;
  }

  /** The lower triangle of the mean of left[i] right[j]. */
  private double[][] meanProducts(double[][] left, double[][] right) {
    double[][] products = new double[channels][channels];
    for (int n = 0; n < left.length; n++) {
      for (int i = 0; i < channels; i++) {
        double share = left[n][i] / left.length;
        for (int j = 0; j <= i; j++) {
          products[i][j] += share * right[n][j];
        }
      }
    }
    return products;
  }

  private double[][] rows(Floats values, int count) {
    values.requireLength(count * channels);
    double[][] rows = new double[count][channels];
    for (int at = 0; at < count * channels; at++) {
      rows[at / channels][at % channels] = values.get(at);
    }
    return rows;
  }
}
