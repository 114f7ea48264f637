package org.lightloop.strategy.dpe;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.Floats;
import org.lightloop.api.model.BlockUnit;
import org.lightloop.api.tensor.ArrayPool;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.layer.Dense;
import org.lightloop.compute.layer.Losses;
import org.lightloop.compute.layer.Pointwise;

/**
 * A unit's fitted physics plus a neural surrogate of what the physics misses. The surrogate is a
 * perceptron that sees a setting and the physics' response to it.
 */
final class Emulator {
  /** Brings responses, which are about 0.05, near 1 for the perceptron. */
  private static final float INPUT_SCALE = 10;

  /** Brings what the physics misses, which is about 0.001, near 0.1. */
  private static final float OUTPUT_SCALE = 100;

  private static final int CHUNK = 4096;

  private final BlockUnit unit;
  private final int size;
  private final Floats physics;
  private final List<Dense> layers;

  Emulator(BlockUnit unit, int width, RunState state, RandomGenerator random) {
    this.unit = unit;
    size = unit.measured().size();
    physics = state.array("physics", unit.physicalTerms()).floats();
    RunState last = state.scope("output");
    layers =
        List.of(
            Dense.in(state.scope("first"), size + size * size, width, random),
            Dense.in(state.scope("second"), width, width, random),
            // Zeros, so that an untrained surrogate leaves the physics as it is.
            new Dense(
                last.parameter("weights", new int[] {size * size, width}, _ -> {}),
                last.parameter("bias", new int[] {size * size}, _ -> {})));
  }

  List<Parameter> parameters() {
    return layers.stream().flatMap(layer -> layer.parameters().stream()).toList();
  }

  void fitPhysics(float[] settings, float[] responses) {
    physics.copyFrom(unit.fitPhysics(settings, responses));
  }

  float[] physical(float[] settings) {
    return unit.predict(physics.toArray(), settings);
  }

  /** The surrogate's squared error on measured responses. Adds its gradient. */
  double loss(Tape tape, float[] settings, float[] responses) {
    float[] physical = physical(settings);
    float[] missed = new float[physical.length];
    for (int i = 0; i < missed.length; i++) {
      missed[i] = OUTPUT_SCALE * (responses[i] - physical[i]);
    }
    return Losses.meanSquaredError(correction(tape, settings, physical), missed);
  }

  float[] predict(float[] settings) {
    float[] responses = new float[settings.length * size];
    try (ArrayPool pool = new ArrayPool()) {
      for (int from = 0; from < settings.length; from += CHUNK * size) {
        float[] some =
            Arrays.copyOfRange(settings, from, Math.min(settings.length, from + CHUNK * size));
        float[] physical = physical(some);
        try (Tape tape = new Tape(pool, Seeds.stream(0, "unused"), List.of())) {
          Floats correction = correction(tape, some, physical).floats();
          for (int i = 0; i < physical.length; i++) {
            responses[from * size + i] = physical[i] + correction.get(i) / OUTPUT_SCALE;
          }
        }
      }
    }
    return responses;
  }

  private Tensor correction(Tape tape, float[] settings, float[] physical) {
    int entries = size * size;
    int features = size + entries;
    Tensor x = tape.empty(settings.length / size, features);
    x.floats()
        .fill(
            i -> {
              int row = i / features;
              int feature = i % features;
              return feature < size
                  ? 4 * settings[row * size + feature] - 2
                  : INPUT_SCALE * physical[row * entries + feature - size];
            });
    for (Dense hidden : layers.subList(0, layers.size() - 1)) {
      x = Pointwise.relu(hidden.apply(x));
    }
    return layers.getLast().apply(x);
  }
}
