package org.lightloop.compute.kernel;

import jdk.incubator.vector.VectorMask;
import org.lightloop.api.data.Floats;

/**
 * Zeroes a random share of values and scales up the rest. The choice is a hash of the key and the
 * value's index, so the way back repeats it and stores no mask.
 */
public record Dropout(float rate, long key) {
  /** Keeps every value. */
  public static final Dropout NONE = new Dropout(0, 0);

  private static final int PIECE = 4096;

  public Dropout {
    if (!(rate >= 0 && rate < 1)) {
      throw new IllegalArgumentException("a dropout rate must be from 0 to below 1, not " + rate);
    }
  }

  public void apply(Floats input, Floats output) {
    try (Pins pins = new Pins()) {
      int n = output.length();
      long from = pins.address(input, n);
      long to = pins.address(output, n);
      Cores.forEach(
          Math.ceilDiv(n, PIECE),
          piece -> {
            int first = piece * PIECE;
            apply(
                from + Addresses.bytes(first),
                to + Addresses.bytes(first),
                first,
                Math.min(PIECE, n - first));
          });
    }
  }

  /** Does {@code n} values, the first of which has this index. */
  void apply(long from, long to, int index, int n) {
    float gain = 1 / (1 - rate);
    for (int i = 0; i < n; i += Lanes.COUNT) {
      VectorMask<Float> dropped = Lanes.uniform(Noise.LANE_INDEX.add(index + i), key).lt(rate);
      Lanes.store(Lanes.load(from, i, n).mul(gain).blend(0, dropped), to, i, n);
    }
  }
}
