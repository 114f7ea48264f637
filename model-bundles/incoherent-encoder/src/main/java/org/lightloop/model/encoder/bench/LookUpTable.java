package org.lightloop.model.encoder.bench;

/** The grey level of an LCD that comes nearest to each transmission. */
public final class LookUpTable {
  public static final int LEVELS = 256;
  private static final int STEPS = 1024;

  private final byte[] levels = new byte[STEPS + 1];

  /** From each level's transmission, 0 for the least and 1 for the greatest, in any order. */
  public LookUpTable(float[] transmission) {
    for (int step = 0; step <= STEPS; step++) {
      float wanted = (float) step / STEPS;
      int best = 0;
      for (int level = 1; level < LEVELS; level++) {
        if (Math.abs(transmission[level] - wanted) < Math.abs(transmission[best] - wanted)) {
          best = level;
        }
      }
      levels[step] = (byte) best;
    }
  }

  public int level(float weight) {
    return Byte.toUnsignedInt(levels[Math.clamp((int) (weight * STEPS + 0.5f), 0, STEPS)]);
  }
}
