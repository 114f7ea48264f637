package org.lightloop.runtime.engine;

import org.lightloop.api.data.Floats;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tensor;

/**
 * Stops numbers that would give a normal-looking result although something is wrong. A threshold or
 * a choice of the largest output turns NaN into an ordinary value, so a finite loss proves nothing.
 */
final class Soundness {
  private static final int MAGNITUDE = 0x7FFFFFFF;
  private static final int INFINITY = Float.floatToRawIntBits(Float.POSITIVE_INFINITY);
  private static final int LEVEL_SAMPLES = 1 << 16;

  /** Neither training nor another batch takes this much of a stage's output away at once. */
  private static final double COLLAPSE = 0.05;

  private Soundness() {}

  /** Measures a stage, and checks the reading. */
  static Tensor measure(Optics optics, Stage stage, Tensor input, RunState root) {
    Tensor output = optics.measure(stage, input);
    watch(optics, stage, levelOf(stage, output), root);
    return output;
  }

  /** The level of a reading, which must be finite. Any thread may ask. */
  static double levelOf(Stage stage, Tensor reading) {
    requireFinite(
        reading.floats(),
        "a reading of '" + stage.name() + "'",
        "check the sensor and its calibration");
    return level(reading.floats());
  }

  /** Has the light looked at if a stage has gone dark, which may suspend the run. */
  static void watch(Optics optics, Stage stage, double level, RunState root) {
    RunState levels = Optics.scope(root).scope("levels");
    if (level < COLLAPSE * Double.longBitsToDouble(levels.counter(stage.name()))) {
      optics.preflight();
    }
    levels.setCounter(stage.name(), Double.doubleToLongBits(level));
  }

  /** Returns a network's output in this phase, if it is finite. */
  static Tensor answer(Tensor output, String phase) {
    requireFinite(
        output.floats(),
        "an output in '" + phase + "'",
        "look for values in the data that are not finite, or lower the learning rate");
    return output;
  }

  static void requireFinite(Network network, String phase) {
    for (Parameter parameter : network.parameters()) {
      requireFinite(
          parameter.floats(),
          "'" + parameter.name() + "' after '" + phase + "'",
          "lower the learning rate");
    }
  }

  static void requireFinite(Floats values, String what, String remedy) {
    int largest = 0;
    for (int at = 0, length = values.length(); at < length; at++) {
      largest = Math.max(largest, Float.floatToRawIntBits(values.get(at)) & MAGNITUDE);
    }
    if (largest >= INFINITY) {
      throw new RunFailure(what + " is " + Float.intBitsToFloat(largest) + "; " + remedy);
    }
  }

  /** The mean magnitude, of an even sample if there are many values. */
  private static double level(Floats values) {
    int length = values.length();
    int stride = (length / LEVEL_SAMPLES) | 1;
    double sum = 0;
    for (int at = 0; at < length; at += stride) {
      sum += Math.abs(values.get(at));
    }
    return sum / Math.max(1, Math.ceilDiv(length, stride));
  }
}
