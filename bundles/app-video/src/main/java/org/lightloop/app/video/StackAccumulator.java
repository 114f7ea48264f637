package org.lightloop.app.video;

import java.util.Arrays;

/**
 * The paper's temporal stacks: a pixel is lit if it had more ON events than a threshold in the last
 * few intervals. OFF events count as nothing.
 */
final class StackAccumulator {
  private final int threshold;

  /** Each of the last intervals' counts, which stop once they are enough to light the pixel. */
  private final byte[][] intervals;

  private final int[] totals;
  private byte[] current;
  private long ended;

  StackAccumulator(int pixels, StackSettings settings) {
    threshold = settings.threshold();
    intervals = new byte[settings.frames()][pixels];
    totals = new int[pixels];
    current = intervals[0];
  }

  void addOn(int pixel) {
    if (current[pixel] <= threshold) {
      current[pixel]++;
      totals[pixel]++;
    }
  }

  boolean isLit(int pixel) {
    return totals[pixel] > threshold;
  }

  /** Whether the current interval completes a stack. */
  boolean isFull() {
    return ended + 1 >= intervals.length;
  }

  /** Begins the next interval, in place of the oldest. */
  void advance() {
    ended++;
    current = intervals[(int) (ended % intervals.length)];
    for (int pixel = 0; pixel < totals.length; pixel++) {
      totals[pixel] -= current[pixel];
    }
    Arrays.fill(current, (byte) 0);
  }
}
