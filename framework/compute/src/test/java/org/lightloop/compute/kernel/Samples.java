package org.lightloop.compute.kernel;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import org.lightloop.api.data.Floats;

/** Test inputs, and the comparison of a kernel's output with a plain formula. */
final class Samples {
  private Samples() {}

  /** Values from -1 to 1. */
  static Floats uniform(int length, long seed) {
    return between(-1, 1, length, seed);
  }

  static Floats between(double least, double greatest, int length, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Floats values = Floats.allocate(length);
    values.fill(_ -> random.nextDouble(least, greatest));
    return values;
  }

  /** Runs a kernel on a target full of ones, and checks that it also writes nothing beyond it. */
  static void assertWrites(int length, Consumer<Floats> kernel, IntToDoubleFunction expected) {
    Floats fenced = Floats.allocate(length + 2 * Lanes.COUNT);
    fenced.fill(_ -> 1);
    kernel.accept(fenced.slice(1, length));
    for (int i = -1; i < fenced.length() - 1; i++) {
      double value = i >= 0 && i < length ? expected.applyAsDouble(i) : 1;
      assertEquals(value, fenced.get(i + 1), 2e-5 * (1 + Math.abs(value)), "at " + i);
    }
  }
}
