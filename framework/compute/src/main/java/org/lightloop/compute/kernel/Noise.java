package org.lightloop.compute.kernel;

import java.util.SplittableRandom;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import org.lightloop.api.data.Floats;

/** Random numbers as a hash of a key and the element's index: the same at any vector width. */
public final class Noise {
  static final IntVector LANE_INDEX =
      IntVector.zero(Lanes.SPECIES.withLanes(int.class)).addIndex(1);

  private Noise() {}

  /** Fills {@code to} from (0, 1). Give each use its own random {@code key}. */
  public static void uniform(long key, Floats to) {
    try (Pins pins = new Pins()) {
      int n = to.length();
      long at = pins.address(to, n);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        Lanes.store(Lanes.uniform(LANE_INDEX.add(i), key), at, i, n);
      }
    }
  }

  /** Fills {@code to} from the standard normal distribution, by the Box-Muller transform. */
  public static void gaussian(long key, Floats to) {
    try (Pins pins = new Pins()) {
      uniform(key, to);
      int n = to.length();
      long at = pins.address(to, n);
      long angleKey = new SplittableRandom(key).nextLong();
      for (int i = 0; i < n; i += Lanes.COUNT) {
        FloatVector radius = Lanes.log(Lanes.load(at, i, n)).mul(-2).sqrt();
        Lanes.store(
            radius.mul(Lanes.sinTurns(Lanes.uniform(LANE_INDEX.add(i), angleKey))), at, i, n);
      }
    }
  }
}
