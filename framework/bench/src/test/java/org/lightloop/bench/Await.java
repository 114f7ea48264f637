package org.lightloop.bench;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits on a condition. */
public final class Await {
  private Await() {}

  public static void until(String what, BooleanSupplier condition) {
    long due = System.nanoTime() + Duration.ofSeconds(30).toNanos();
    while (!condition.getAsBoolean()) {
      assertTrue(System.nanoTime() < due, "never happened: " + what);
      LockSupport.parkNanos(1_000_000);
    }
  }
}
