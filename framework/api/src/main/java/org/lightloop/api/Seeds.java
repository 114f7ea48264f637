package org.lightloop.api;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Random streams as pure functions of a seed and a position, so that none needs saving. */
public final class Seeds {
  private Seeds() {}

  /** An independent stream for each different {@code purpose} and {@code position}. */
  public static RandomGenerator stream(long seed, String purpose, long... position) {
    long mixed = mix(mix(seed) ^ purpose.hashCode());
    for (long index : position) {
      mixed = mix(mixed ^ index);
    }
    return new SplittableRandom(mixed);
  }

  private static long mix(long value) {
    return new SplittableRandom(value).nextLong();
  }
}
