package org.lightloop.model.encoder;

import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Elements;

/**
 * A shift, blur and gain for each neuron's copy of the input. They are linear, so they can act on
 * the neuron's weights instead: each becomes a mix of itself and its four neighbours.
 *
 * @param taps for each neuron: centre, left, right, up and down
 * @param across the width of the grid in which a neuron's weights lie
 */
record Smear(Parameter taps, int across) {
  private static final int TAPS = 5;

  /** Starts as no change. */
  static Smear in(RunState state, int neurons, int across) {
    return new Smear(
        state.parameter(
            "smear",
            new int[] {neurons, TAPS},
            values -> values.fill(at -> at % TAPS == 0 ? 1 : 0)),
        across);
  }

  Tensor apply(Tensor weights) {
    Tape tape = weights.tape();
    Tensor mix = tape.use(taps);
    Tensor output = tape.result(weights.shape(), weights, mix);
    Floats shifted = tape.empty(weights.size(1)).floats();
    output.floats().clear();
    for (int at = 0; at < weights.size(0) * TAPS; at++) {
      shift(weights.sample(at / TAPS), at % TAPS, 1, shifted);
      Elements.addScaled(shifted, mix.floats().get(at), output.sample(at / TAPS));
    }
    tape.onBackward(
        output,
        () -> {
          for (int at = 0, neurons = weights.size(0); at < neurons * TAPS; at++) {
            shift(output.gradient().part(at / TAPS, neurons), at % TAPS, -1, shifted);
            if (mix.needsGradient()) {
              mix.gradient().add(at, Elements.dot(shifted, weights.sample(at / TAPS)));
            }
            if (weights.needsGradient()) {
              Elements.addScaled(
                  shifted, mix.floats().get(at), weights.gradient().part(at / TAPS, neurons));
            }
          }
        });
    return output;
  }

  /** Moves the grid one step along a tap, or back; what comes in over the edge is zero. */
  private void shift(Floats from, int tap, int direction, Floats to) {
    int sideways = direction * (tap == 1 ? -1 : tap == 2 ? 1 : 0);
    int offset = sideways + direction * (tap == 3 ? -across : tap == 4 ? across : 0);
    int kept = from.length() - Math.abs(offset);
    to.clear();
    if (kept > 0) {
      to.slice(Math.max(0, offset), kept).copyFrom(from.slice(Math.max(0, -offset), kept));
    }
    for (int wrapped = sideways > 0 ? 0 : across - 1;
        sideways != 0 && wrapped < to.length();
        wrapped += across) {
      to.set(wrapped, 0);
    }
  }
}
