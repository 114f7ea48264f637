package org.lightloop.bench.device;

import java.util.function.BooleanSupplier;

/**
 * A short busy wait before a thread parks, since waking one costs more than a fast device's answer.
 * Each wait that proves too long makes the next ones skip it. For one thread at a time.
 */
public final class Spin {
  private static final long LONGEST_NANOS = 200_000;
  private static final long BEFORE_YIELDING_NANOS = 2_000;
  private static final int MOST_SKIPPED = 1023;

  private int penalty;
  private int toSkip;

  /** Returns when the condition holds, or when it is time to park. */
  public void briefly(BooleanSupplier condition) {
    if (toSkip > 0) {
      toSkip--;
      return;
    }
    long start = System.nanoTime();
    long waited = 0;
    while (waited < LONGEST_NANOS && !condition.getAsBoolean()) {
      if (waited < BEFORE_YIELDING_NANOS) {
        Thread.onSpinWait();
      } else {
        Thread.yield();
      }
      waited = System.nanoTime() - start;
    }
    boolean wasted = waited >= LONGEST_NANOS;
    penalty = wasted ? Math.min(2 * penalty + 1, MOST_SKIPPED) : penalty * 3 / 4;
    toSkip = wasted ? penalty : 0;
  }
}
