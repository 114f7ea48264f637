package org.lightloop.runtime.run;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.host.BenchLease;

/**
 * The right to touch a run. The run's thread takes it for one step at a time, so whoever else asks
 * gets it between two steps. It also holds the run's lease, to cut short a step that would not end.
 */
final class Baton {
  /** How long a step that is measuring may take to finish before it is given up. */
  private static final Duration GRACE = Duration.ofSeconds(5);

  private static final Duration DEADLINE = Duration.ofSeconds(60);
  private static final long POLL_MILLIS = 100;

  private final Semaphore turn = new Semaphore(1, true);
  private volatile @Nullable BenchLease lease;
  private volatile boolean stuck;
  private boolean abandoned;

  Optional<BenchLease> lease() {
    return Optional.ofNullable(lease);
  }

  void setLease(@Nullable BenchLease taken) {
    lease = taken;
  }

  /** Whether the step in progress waits for a device, and so is given up at once when asked. */
  void setStuck(boolean waiting) {
    stuck = waiting;
  }

  void takeForStep() {
    turn.acquireUninterruptibly();
    synchronized (this) {
      if (abandoned) {
        abandoned = false;
        lease().ifPresent(BenchLease::proceed);
      }
    }
  }

  /** Waits for the step in progress to end, or ends it. False if it would not in time. */
  boolean takeBetweenSteps() {
    long start = System.nanoTime();
    try {
      do {
        long waited = System.nanoTime() - start;
        if (waited > DEADLINE.toNanos()) {
          return false;
        } else if (stuck || waited > GRACE.toNanos()) {
          abandon();
        }
      } while (!turn.tryAcquire(POLL_MILLIS, TimeUnit.MILLISECONDS));
      return true;
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  synchronized void abandon() {
    abandoned = true;
    lease().ifPresent(BenchLease::abandon);
  }

  void pass() {
    turn.release();
  }
}
