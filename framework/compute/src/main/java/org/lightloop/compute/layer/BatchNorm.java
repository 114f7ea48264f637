package org.lightloop.compute.layer;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Activation;
import org.lightloop.compute.kernel.Normalisation;

/**
 * Batch normalisation (Ioffe and Szegedy, 2015). It uses the batch's statistics only on a tape that
 * trains it, and its running ones otherwise.
 */
public final class BatchNorm {
  private static final float EPSILON = 1e-7f;

  private final int channels;
  private final Parameter gain;
  private final Parameter shift;
  private final Floats runningMean;
  private final Floats runningVariance;
  private final RunningAverage running;

  public BatchNorm(RunState scope, int channels) {
    this.channels = channels;
    int[] shape = {channels};
    gain = scope.parameter("gain", shape, values -> values.fill(_ -> 1));
    shift = scope.parameter("shift", shape, _ -> {});
    runningMean = scope.array("mean", shape).floats();
    runningVariance = scope.parameter("variance", shape, values -> values.fill(_ -> 1)).floats();
    running = new RunningAverage(scope);
  }

  public List<Parameter> parameters() {
    return List.of(gain, shift);
  }

  /** Normalises [batch, channels] or [batch, channels, ...]. */
  public Tensor apply(Tensor input) {
    return apply(input, input.sample(0).length() / channels, Activation.NONE);
  }

  /** Normalises and activates, in one pass, a tensor whose channels are last. */
  public Tensor applyToFeatureMap(Tensor input, Activation activation) {
    int[] shape = input.shape();
    if (shape[shape.length - 1] != channels) {
      throw new IllegalArgumentException(
          "expected " + channels + " channels last, found " + Arrays.toString(shape));
    }
    return apply(input, 1, activation);
  }

  private Tensor apply(Tensor input, int run, Activation activation) {
    Tape tape = input.tape();
    Tensor gains = tape.use(gain);
    Tensor shifts = tape.use(shift);
    int pixels = input.floats().length() / channels;
    boolean learning = gains.needsGradient() && pixels > 1;
    Normalisation passes = new Normalisation(input.floats(), channels, run);
    Normalisation.Pair moments =
        learning
            ? remember(passes.moments())
            : new Normalisation.Pair(each(runningMean::get), each(runningVariance::get));
    double[] inverse = each(c -> 1 / Math.sqrt(moments.second()[c] + EPSILON));
    double[] scale = each(c -> gains.floats().get(c) * inverse[c]);
    Normalisation.Affine map =
        new Normalisation.Affine(moments.first(), scale, each(shifts.floats()::get), activation);
    Tensor output = tape.result(input.shape(), input, gains, shifts);
    passes.apply(map, output.floats());
    tape.onBackward(
        output,
        () -> {
          Normalisation.Pair means = passes.passActivation(map, output.gradient());
          for (int c = 0; c < channels && gains.needsGradient(); c++) {
            gains.gradient().add(c, (float) (means.second()[c] * inverse[c] * pixels));
            shifts.gradient().add(c, (float) (means.first()[c] * pixels));
          }
          // What each value does to the loss by moving the batch's statistics.
          Normalisation.Affine throughMoments =
              new Normalisation.Affine(
                  moments.first(),
                  each(c -> learning ? -scale[c] * means.second()[c] * inverse[c] * inverse[c] : 0),
                  each(c -> learning ? -scale[c] * means.first()[c] : 0),
                  Activation.NONE);
          Gradients.add(
              input, to -> passes.carryBack(output.gradient(), scale, throughMoments, to));
        });
    return output;
  }

  private Normalisation.Pair remember(Normalisation.Pair moments) {
    running.advance();
    running.include(moments.first(), runningMean);
    running.include(moments.second(), runningVariance);
    return moments;
  }

  private double[] each(IntToDoubleFunction ofChannel) {
    double[] values = new double[channels];
    Arrays.setAll(values, ofChannel);
    return values;
  }
}
