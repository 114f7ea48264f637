package org.lightloop.compute.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import org.lightloop.api.data.Floats;

/** Adds uniform noise in one pass, with the numbers of {@link Noise#uniform}. */
public final class Perturbation {
  private static final IntVector LANE_INDEX =
      IntVector.zero(Lanes.SPECIES.withLanes(int.class)).addIndex(1);

  private Perturbation() {}

  /** {@code to = x + width * (uniform - 1/2)}. */
  public static void add(Floats x, float width, long key, Floats to) {
    int n = to.length();
    long from = Lanes.address(x, n);
    long at = Lanes.address(to, n);
    for (int i = 0; i < n; i += Lanes.COUNT) {
      FloatVector centred = Lanes.uniform(LANE_INDEX.add(i), key).sub(0.5f);
      Lanes.store(centred.fma(Lanes.all(width), Lanes.load(from, i, n)), at, i, n);
    }
  }
}
