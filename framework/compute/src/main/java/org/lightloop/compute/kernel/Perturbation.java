package org.lightloop.compute.kernel;

import jdk.incubator.vector.FloatVector;
import org.lightloop.api.data.Floats;

/** Adds uniform noise in one pass, with the numbers of {@link Noise#uniform}. */
public final class Perturbation {
  /** Below this length, a second core costs more than it saves. */
  private static final int WORTH_SHARING = 1 << 16;

  private Perturbation() {}

  /** {@code to = x + width * (uniform - 1/2)}. */
  public static void add(Floats x, float width, long key, Floats to) {
    int n = to.length();
    long from = Lanes.address(x, n);
    long at = Lanes.address(to, n);
    int vectors = Math.ceilDiv(n, Lanes.COUNT);
    Cores.Range range =
        (first, end, _) -> {
          for (int i = first * Lanes.COUNT; i < end * Lanes.COUNT; i += Lanes.COUNT) {
            FloatVector centred = Lanes.uniform(Noise.LANE_INDEX.add(i), key).sub(0.5f);
            Lanes.store(centred.fma(Lanes.all(width), Lanes.load(from, i, n)), at, i, n);
          }
        };
    if (n < WORTH_SHARING) {
      range.run(0, vectors, 0);
    } else {
      Cores.split(vectors, range);
    }
  }
}
