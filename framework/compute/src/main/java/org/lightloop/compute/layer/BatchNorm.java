package org.lightloop.compute.layer;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Elements;

/**
 * Batch normalisation (Ioffe and Szegedy, 2015) of [batch, channels] or [batch, channels, ...]. It
 * uses the batch's statistics only on a tape that trains it, and its running ones otherwise.
 */
public final class BatchNorm {
  private static final float EPSILON = 1e-7f;
  private static final float MOMENTUM = 0.03f;

  private final Parameter gain;
  private final Parameter shift;
  private final Floats runningMean;
  private final Floats runningVariance;

  /** How much of the running statistics comes from data: it starts at 0 and tends to 1. */
  private final Floats seen;

  public BatchNorm(RunState scope, int channels) {
    int[] shape = {channels};
    gain = scope.parameter("gain", shape, values -> values.fill(_ -> 1));
    shift = scope.parameter("shift", shape, _ -> {});
    runningMean = scope.array("mean", shape).floats();
    runningVariance = scope.parameter("variance", shape, values -> values.fill(_ -> 1)).floats();
    seen = scope.array("seen", 1).floats();
  }

  public List<Parameter> parameters() {
    return List.of(gain, shift);
  }

  public Tensor apply(Tensor input) {
    Tape tape = input.tape();
    Tensor gains = tape.use(gain);
    Tensor shifts = tape.use(shift);
    int channels = gains.size(0);
    int plane = input.sample(0).length() / channels;
    Channels layout = new Channels(input.size(0), channels, plane);
    boolean learning = gains.needsGradient() && layout.each() > 1;
    Floats x = input.floats();
    Floats centred = tape.empty(input.shape()).floats();
    float[] mean = learning ? layout.means(x, null) : runningMean.toArray();
    layout.affine(x, _ -> 1, c -> -mean[c], centred);
    float[] variance = learning ? layout.means(centred, centred) : runningVariance.toArray();
    if (learning) {
      remember(mean, variance);
    }
    IntToDoubleFunction inverse = c -> 1 / Math.sqrt(variance[c] + EPSILON);
    IntToDoubleFunction scale = c -> gains.floats().get(c) * inverse.applyAsDouble(c);
    Tensor output = tape.result(input.shape(), input, gains, shifts);
    layout.affine(centred, scale, shifts.floats()::get, output.floats());
    tape.onBackward(
        output,
        () -> {
          Floats slope = output.gradient();
          float[] meanSlope = layout.means(slope, null);
          float[] meanProduct = layout.means(slope, centred);
          for (int c = 0; c < channels && gains.needsGradient(); c++) {
            gains
                .gradient()
                .add(c, (float) (meanProduct[c] * inverse.applyAsDouble(c) * layout.each()));
            shifts.gradient().add(c, meanSlope[c] * layout.each());
          }
          if (input.needsGradient()) {
            if (learning) {
              layout.affine(
                  centred,
                  c -> -meanProduct[c] / (variance[c] + EPSILON),
                  c -> -meanSlope[c],
                  centred);
              Elements.addScaled(centred, 1, slope);
            }
            layout.affine(slope, scale, _ -> 0, slope);
            Elements.addScaled(slope, 1, input.gradient());
          }
        });
    return output;
  }

  private void remember(float[] mean, float[] variance) {
    seen.add(0, MOMENTUM * (1 - seen.get(0)));
    float share = MOMENTUM / seen.get(0);
    for (int c = 0; c < mean.length; c++) {
      runningMean.add(c, share * (mean[c] - runningMean.get(c)));
      runningVariance.add(c, share * (variance[c] - runningVariance.get(c)));
    }
  }

  private record Channels(int batch, int count, int plane) {
    int each() {
      return batch * plane;
    }

    /** Each channel's mean of x, or of x times y. */
    float[] means(Floats x, @Nullable Floats y) {
      float[] means = new float[count];
      int planes = batch * count;
      for (int first = 0; first < planes; first += count) {
        for (int c = 0, p = first; c < count; c++, p++) {
          if (plane == 1) {
            means[c] += y == null ? x.get(p) : x.get(p) * y.get(p);
          } else {
            means[c] +=
                y == null
                    ? Elements.sum(x.part(p, planes))
                    : Elements.dot(x.part(p, planes), y.part(p, planes));
          }
        }
      }
      for (int c = 0; c < count; c++) {
        means[c] /= each();
      }
      return means;
    }

    void affine(Floats x, IntToDoubleFunction scale, IntToDoubleFunction offset, Floats to) {
      int planes = batch * count;
      for (int c = 0; c < count; c++) {
        float a = (float) scale.applyAsDouble(c);
        float b = (float) offset.applyAsDouble(c);
        for (int p = c; p < planes; p += count) {
          if (plane == 1) {
            to.set(p, a * x.get(p) + b);
          } else {
            Elements.affine(x.part(p, planes), a, b, to.part(p, planes));
          }
        }
      }
    }
  }
}
