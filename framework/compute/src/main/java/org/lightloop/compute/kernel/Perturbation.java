package org.lightloop.compute.kernel;

import jdk.incubator.vector.FloatVector;
import org.lightloop.api.data.Floats;

/** Adds uniform noise in one pass, with the numbers of {@link Noise#uniform}. */
public final class Perturbation {
  private static final int WORTH_SHARING = 1 << 16;

  private Perturbation() {}

  /** {@code to = x + width * (uniform - 1/2)}. */
  public static void add(Floats x, float width, long key, Floats to) {
    try (Pins pins = new Pins()) {
      int n = to.length();
      long from = pins.address(x, n);
      long at = pins.address(to, n);
      Cores.splitIf(
          n >= WORTH_SHARING,
          Math.ceilDiv(n, Lanes.COUNT),
          (first, end, _) -> {
            for (int i = first * Lanes.COUNT; i < end * Lanes.COUNT; i += Lanes.COUNT) {
              FloatVector centred = Lanes.uniform(Noise.LANE_INDEX.add(i), key).sub(0.5f);
              Lanes.store(centred.fma(Lanes.all(width), Lanes.load(from, i, n)), at, i, n);
            }
          });
    }
  }
}
