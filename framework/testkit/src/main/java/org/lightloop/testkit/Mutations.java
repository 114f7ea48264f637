package org.lightloop.testkit;

import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.lightloop.api.Seeds;

/** A seeded property test for a parser: damaged input gives no crash, hang or huge allocation. */
public final class Mutations {
  private static final int TRIALS = Integer.getInteger("mutations", 300);
  private static final long MOST_ALLOCATED_BYTES = 32 << 20;
  private static final Duration PATIENCE = Duration.ofSeconds(60).plusMillis(100L * TRIALS);
  private static final int[] EXTREMES = {0, 0x7F, 0x80, 0xFF, '9', '[', '-'};

  private Mutations() {}

  /** Reads bytes, or refuses them. */
  public interface Parser<T> {
    T parse(byte[] bytes) throws IOException;
  }

  /**
   * Parses 300 damaged copies of a small valid sample, or as many as {@code -Dmutations} says.
   *
   * @param refusal the only exception that the parser may throw
   * @return the results of those that were not refused
   */
  public static <T> List<T> survivors(
      byte[] sample, Class<? extends Exception> refusal, Parser<T> parser) {
    return assertTimeoutPreemptively(
        PATIENCE,
        () -> {
          // This also loads the parser's classes, which would count as allocation.
          parser.parse(sample);
          ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
          List<T> survivors = new ArrayList<>();
          for (int trial = 0; trial < TRIALS; trial++) {
            byte[] bytes = damaged(sample, Seeds.stream(1, "damage", trial));
            long before = threads.getCurrentThreadAllocatedBytes();
            try {
              survivors.add(parser.parse(bytes));
            } catch (IOException | RuntimeException e) {
              if (!refusal.isInstance(e)) {
                throw new AssertionError("trial " + trial + " crashed", e);
              }
            }
            long allocated = threads.getCurrentThreadAllocatedBytes() - before;
            assertTrue(
                allocated < MOST_ALLOCATED_BYTES,
                "trial " + trial + " allocated " + allocated + " bytes");
          }
          assertTrue(survivors.size() < TRIALS, "no damage was noticed");
          return survivors;
        });
  }

  /**
   * Flips bits, or writes a run of an extreme byte; more often near the start, where headers are.
   */
  private static byte[] damaged(byte[] sample, RandomGenerator random) {
    byte[] bytes = sample.clone();
    for (int changes = random.nextInt(1, 4); changes > 0; changes--) {
      int at = random.nextInt(1 + random.nextInt(bytes.length));
      if (random.nextBoolean()) {
        bytes[random.nextBoolean() ? at : random.nextInt(bytes.length)] ^=
            (byte) random.nextInt(1, 256);
      } else {
        int end = Math.min(bytes.length, at + random.nextInt(1, 5));
        Arrays.fill(bytes, at, end, (byte) EXTREMES[random.nextInt(EXTREMES.length)]);
      }
    }
    return bytes;
  }
}
