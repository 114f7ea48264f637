package org.lightloop.testkit.device;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.DeviceException;
import org.opentest4j.TestAbortedException;

/** Driver code on a thread of its own, as the runtime runs it, so that a hang is a failure. */
final class Call {
  /** Twice what the runtime allows after an interrupt, since test machines are often busy. */
  static final Duration GRACE = Duration.ofSeconds(2);

  private static final Duration TICK = Duration.ofMillis(5);
  private static final Duration TIME_TO_BLOCK = Duration.ofMillis(60);

  private final String what;
  private final Thread thread;
  private final CountDownLatch unstarted = new CountDownLatch(1);
  private volatile @Nullable Throwable thrown;

  Call(String what, ThreadGroup group, Runnable code) {
    this.what = what;
    thread =
        Thread.ofPlatform()
            .group(group)
            .name("conformance: " + what)
            .daemon()
            .uncaughtExceptionHandler((_, e) -> thrown = e)
            .start(
                () -> {
                  unstarted.countDown();
                  code.run();
                });
  }

  /** Waits in ticks and not by the clock, so that a pause of the whole process counts as one. */
  static boolean within(Duration limit, BooleanSupplier condition) {
    for (long ticks = limit.dividedBy(TICK); ticks > 0; ticks--) {
      if (condition.getAsBoolean()) {
        return true;
      }
      LockSupport.parkNanos(TICK.toNanos());
    }
    return condition.getAsBoolean();
  }

  /** Lets the code get as far as the instrument. No check depends on its having got there. */
  Call underWay() {
    within(Duration.ofMinutes(1), () -> unstarted.getCount() == 0);
    within(TIME_TO_BLOCK, () -> !thread.isAlive());
    return this;
  }

  void interrupt() {
    thread.interrupt();
  }

  /** Waits for the code to succeed. */
  void succeeds(Duration limit) {
    ends(limit)
        .ifPresent(
            failure -> {
              throw new AssertionError(what + " failed: " + failure.getMessage(), failure);
            });
  }

  /** Waits for the code to end, and returns the one kind of failure that a driver may have. */
  Optional<DeviceException> ends(Duration limit) {
    if (!within(limit, this::hasEnded)) {
      AssertionError hang =
          new AssertionError(what + " did not end within " + limit.toMillis() + " ms");
      hang.setStackTrace(thread.getStackTrace());
      thread.interrupt();
      throw hang;
    }
    return switch (thrown) {
      case null -> Optional.empty();
      case DeviceException failure -> Optional.of(failure);
      case AssertionError finding -> throw finding;
      case TestAbortedException skip -> throw skip;
      case BadInputException wrongSettings -> throw wrongSettings;
      default ->
          throw new AssertionError(what + " threw " + thrown + ", not DeviceException", thrown);
    };
  }

  private boolean hasEnded() {
    try {
      return thread.join(Duration.ofMillis(1));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError("the suite was interrupted", e);
    }
  }
}
