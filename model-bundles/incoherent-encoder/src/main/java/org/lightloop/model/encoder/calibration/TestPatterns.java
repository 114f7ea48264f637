package org.lightloop.model.encoder.calibration;

import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;

/** Square pictures and masks for calibration. */
final class TestPatterns {
  private TestPatterns() {}

  static float[] uniform(int side, double level) {
    return Rows.make(side * side, _ -> level);
  }

  /** Squares of {@code grain} pixels, each with its own value. */
  static float[] patches(int side, int grain, DoubleSupplier value) {
    int across = Math.ceilDiv(side, grain);
    float[] values = Rows.make(across * across, _ -> value.getAsDouble());
    return Rows.make(side * side, at -> values[at / side / grain * across + at % side / grain]);
  }

  /** Lit squares that cover about this share of the picture. */
  static float[] speckles(int side, int grain, double cover, RandomGenerator random) {
    return patches(side, grain, () -> random.nextDouble() < cover ? 1 : 0);
  }
}
