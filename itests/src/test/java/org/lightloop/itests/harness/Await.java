package org.lightloop.itests.harness;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Waits on conditions. The limit only ends a test that is already failing. */
public final class Await {
  public static final Duration LIMIT = Duration.ofMinutes(3);
  private static final Duration POLL = Duration.ofMillis(20);

  private Await() {}

  public static void until(String what, Callable<Boolean> condition) {
    long start = System.nanoTime();
    try {
      while (!condition.call()) {
        assertTrue(System.nanoTime() - start < LIMIT.toNanos(), "gave up waiting until " + what);
        Thread.sleep(POLL);
      }
    } catch (Exception e) {
      throw new AssertionError("failed while waiting until " + what, e);
    }
  }
}
