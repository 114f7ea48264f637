package org.lightloop.testkit;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;

/** Waits for what another thread or process is doing. */
public final class Eventually {
  /** It only ends a test that is already failing. */
  public static final Duration LIMIT = Duration.ofMinutes(3);

  private static final long LONGEST_POLL_MILLIS = 20;

  private Eventually() {}

  /** Returns as soon as the condition holds, and fails with {@code what} if it never does. */
  public static void holds(String what, Callable<Boolean> condition) {
    long deadline = System.nanoTime() + LIMIT.toNanos();
    try {
      for (long polls = 1; !condition.call(); polls++) {
        assertTrue(System.nanoTime() < deadline, "never came true: " + what);
        LockSupport.parkNanos(Math.min(polls, LONGEST_POLL_MILLIS) * 1_000_000);
      }
    } catch (Exception e) {
      throw new AssertionError("failed while waiting until " + what, e);
    }
  }
}
