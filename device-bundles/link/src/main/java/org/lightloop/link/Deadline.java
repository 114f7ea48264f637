package org.lightloop.link;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.lightloop.api.device.DeviceException;

/** A moment on the monotonic clock. */
public record Deadline(long nanoTime) {
  public static Deadline after(Duration time) {
    return new Deadline(System.nanoTime() + time.toNanos());
  }

  public boolean hasPassed() {
    return System.nanoTime() - nanoTime >= 0;
  }

  /** At least 1, since 0 means "for ever" to sockets. */
  int millisLeft() {
    return Math.clamp(Math.ceilDiv(nanoTime - System.nanoTime(), 1_000_000), 1, Integer.MAX_VALUE);
  }

  /**
   * Blocks until this moment.
   *
   * @throws DeviceException if the thread is interrupted
   */
  public void await() {
    requireNotCancelled();
    while (!hasPassed()) {
      LockSupport.parkNanos(nanoTime - System.nanoTime());
      requireNotCancelled();
    }
  }

  static void requireNotCancelled() {
    if (Thread.currentThread().isInterrupted()) {
      throw new DeviceException("the call was cancelled");
    }
  }
}
