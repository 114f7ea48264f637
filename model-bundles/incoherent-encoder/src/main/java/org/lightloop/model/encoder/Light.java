package org.lightloop.model.encoder;

import java.util.random.RandomGenerator;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Elements;
import org.lightloop.compute.kernel.Perturbation;

/** What holds for every optical layer: weights are transmissions, and inputs are noisy. */
final class Light {
  /** The share of its inputs that a neuron must pass to load the intensifier fully. */
  static final double FULL_LOAD = 0.07;

  /** The mean of new transmissions at a scale of 1. */
  static final double STARTING_MEAN = 0.125;

  private Light() {}

  /** Weights that stay in [0, 1]. Most start dark, so that neurons differ from the first step. */
  static Parameter transmissions(
      RunState state, String name, RandomGenerator random, double scale, int... shape) {
    return state
        .parameter(
            name,
            shape,
            values ->
                values.fill(
                    _ -> scale * random.nextDouble() * random.nextDouble() * random.nextDouble()))
        .within(0, 1);
  }

  /** Adds uniform noise of this width, centred so that it adds no light that the bench lacks. */
  static Tensor noisy(Tensor input, double width) {
    if (width == 0) {
      return input;
    }
    Tape tape = input.tape();
    Tensor output = tape.result(input.shape(), input);
    Perturbation.add(input.floats(), (float) width, tape.random().nextLong(), output.floats());
    tape.onBackward(output, () -> Elements.addScaled(output.gradient(), 1, input.gradient()));
    return output;
  }
}
