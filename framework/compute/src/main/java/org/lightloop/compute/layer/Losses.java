package org.lightloop.compute.layer;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.kernel.Elements;

/** Mean losses over a batch. Each adds its gradient to the output's, if the output needs one. */
public final class Losses {
  private static final int LOGITS_WORTH_SHARING = 1 << 10;

  private Losses() {}

  /** The mean over samples of -log softmax(logits)[label]. */
  public static double crossEntropy(Tensor logits, int[] labels) {
    int samples = logits.size(0);
    if (labels.length != samples) {
      throw new IllegalArgumentException(labels.length + " labels for " + samples + " samples");
    }
    float[] values = logits.floats().toArray();
    int classes = values.length / samples;
    Floats gradient = logits.needsGradient() ? logits.gradient() : null;
    double[] losses = new double[samples];
    Cores.splitIf(
        values.length >= LOGITS_WORTH_SHARING,
        samples,
        (from, to, _) -> {
          double[] odds = new double[classes];
          for (int sample = from, at = from * classes; sample < to; sample++, at += classes) {
            double largest = Double.NEGATIVE_INFINITY;
            for (int k = 0; k < classes; k++) {
              largest = Math.max(largest, values[at + k]);
            }
            double total = 0;
            for (int k = 0; k < classes; k++) {
              // Math.exp may change its last bit once it is compiled.
              odds[k] = StrictMath.exp(values[at + k] - largest);
              total += odds[k];
            }
            int label = Objects.checkIndex(labels[sample], classes);
            losses[sample] = StrictMath.log(total) + largest - values[at + label];
            for (int k = 0; gradient != null && k < classes; k++) {
              gradient.add(at + k, (float) ((odds[k] / total - (k == label ? 1 : 0)) / samples));
            }
          }
        });
    return Arrays.stream(losses).sum() / samples;
  }

  /** The mean over all values of (output - target)^2. */
  public static double meanSquaredError(Tensor output, float[] targets) {
    return meanOf(output, targets, error -> error * error, error -> 2 * error);
  }

  /** The mean of |output - target|, also called L1. */
  public static double meanAbsoluteError(Tensor output, float[] targets) {
    return meanOf(output, targets, Math::abs, Math::signum);
  }

  /** {@link #meanSquaredError} against 1 for each sample's label and 0 for the other classes. */
  public static double meanSquaredError(Tensor output, int[] labels) {
    float[] oneHot = new float[output.floats().length()];
    int classes = oneHot.length / labels.length;
    for (int sample = 0; sample < labels.length; sample++) {
      oneHot[sample * classes + Objects.checkIndex(labels[sample], classes)] = 1;
    }
    return meanSquaredError(output, oneHot);
  }

  /** The mean over samples of 1 - SSIM, for pictures of this width with values from 0 to 1. */
  public static double structuralDissimilarity(Tensor output, List<float[]> targets, int width) {
    int samples = output.size(0);
    Floats gradient = output.needsGradient() ? output.gradient() : null;
    double[] similarities = new double[samples];
    Cores.forEach(
        samples,
        sample -> {
          var similarity =
              new StructuralSimilarity(output.sample(sample).toArray(), targets.get(sample), width);
          similarities[sample] = similarity.index();
          if (gradient != null) {
            similarity.addGradient(-1.0 / samples, gradient.part(sample, samples));
          }
        });
    return 1 - Arrays.stream(similarities).sum() / samples;
  }

  /**
   * One minus the Tversky index (Salehi et al., 2017) of sigmoid(logits), over the whole batch.
   *
   * @param truth 1 for the foreground and 0 elsewhere
   * @param alpha the weight of false positives; false negatives have 1 - alpha
   */
  public static double tversky(Tensor logits, Floats truth, double alpha) {
    Floats chance = logits.tape().empty(logits.shape()).floats();
    Elements.sigmoid(logits.floats(), chance);
    // A voxel's worth of smoothing gives a batch with no foreground a gradient too.
    double hits = Elements.dot(chance, truth) + 1;
    double whole = alpha * Elements.sum(chance) + (1 - alpha) * Elements.sum(truth) + 1;
    if (logits.needsGradient()) {
      Floats slope = logits.tape().empty(logits.shape()).floats();
      Elements.affine(truth, (float) (-1 / whole), (float) (alpha * hits / (whole * whole)), slope);
      Elements.multiply(slope, chance, slope);
      Elements.affine(chance, -1, 1, chance);
      Elements.multiply(slope, chance, slope);
      Elements.addScaled(slope, 1, logits.gradient());
    }
    return 1 - hits / whole;
  }

  /** A target that is NaN is unknown, and counts for nothing. */
  private static double meanOf(
      Tensor output, float[] targets, DoubleUnaryOperator cost, DoubleUnaryOperator slope) {
    Floats values = output.floats();
    values.requireLength(targets.length);
    int known = 0;
    for (float target : targets) {
      known += Float.isNaN(target) ? 0 : 1;
    }
    Floats gradient = output.needsGradient() ? output.gradient() : null;
    double loss = 0;
    for (int at = 0; at < targets.length; at++) {
      if (!Float.isNaN(targets[at])) {
        double error = (double) values.get(at) - targets[at];
        loss += cost.applyAsDouble(error) / known;
        if (gradient != null) {
          gradient.add(at, (float) (slope.applyAsDouble(error) / known));
        }
      }
    }
    return loss;
  }
}
