package org.lightloop.runtime.run;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Commands that use plug-in objects from start to end. They and swaps wait for each other. */
public final class Errands {
  private static final int ALL = Integer.MAX_VALUE;
  private static final long PATIENCE_SECONDS = 30;

  private final Semaphore permits = new Semaphore(ALL, true);

  public <T> T run(Supplier<T> errand) {
    permits.acquireUninterruptibly();
    try {
      return errand.get();
    } finally {
      permits.release();
    }
  }

  void hold() {
    try {
      if (permits.tryAcquire(ALL, PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        return;
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    throw new IllegalStateException(
        "an evaluation, prediction, calibration or benchmark is using the plug-ins; try again when"
            + " it has ended");
  }

  void release() {
    permits.release(ALL);
  }
}
