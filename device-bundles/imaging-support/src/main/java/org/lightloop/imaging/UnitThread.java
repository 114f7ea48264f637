package org.lightloop.imaging;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.device.DeviceException;

/**
 * The one thread that talks to an instrument. A call into a vendor's library cannot be interrupted,
 * but waiting for this thread can, and what was given up still ends and is cleaned up in order.
 */
public final class UnitThread<H extends Handle> {
  /** So a unit whose library hangs holds one thread, however often it is reopened. */
  private static final Map<String, ExecutorService> CLOSING = new ConcurrentHashMap<>();

  private final String unit;
  private final ExecutorService thread;
  private @Nullable H handle;

  /**
   * Connects, once an earlier connection to the same unit has ended.
   *
   * @param unit names the instrument, and its thread
   */
  public UnitThread(String unit, Supplier<H> connect) {
    this.unit = unit;
    awaitEnd();
    thread = Executors.newFixedThreadPool(1, Thread.ofPlatform().name(unit).daemon().factory());
    try {
      await(thread.submit(() -> handle = connect.get()));
    } catch (RuntimeException e) {
      var _ = beginClosing();
      throw e;
    }
  }

  /** Something that the handle learnt as it connected, read on the caller's thread. */
  public <T> T fact(Function<H, T> getter) {
    return getter.apply(Objects.requireNonNull(handle));
  }

  public <T> T call(Function<H, T> work) {
    return await(start(work));
  }

  public void run(Consumer<H> work) {
    await(thread.submit(() -> work.accept(Objects.requireNonNull(handle))));
  }

  /** Queues work without waiting for it. Cancelling the result interrupts the work. */
  public <T> Future<T> start(Function<H, T> work) {
    return thread.submit(() -> work.apply(Objects.requireNonNull(handle)));
  }

  /** The work's result, or what it threw. An interrupt cancels the work. */
  public <T> T await(Future<T> work) {
    try {
      return work.get();
    } catch (InterruptedException e) {
      work.cancel(true);
      throw cancelled(e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new DeviceException(unit + " broke: " + e.getCause(), e);
    }
  }

  /** Closes the handle after any work that is left. An interrupt ends only the wait for that. */
  public void close() {
    Future<?> closed = beginClosing();
    awaitEnd();
    await(closed);
  }

  /** Sleeps, and fails if that is interrupted. */
  public static void pause(Duration time) {
    try {
      Thread.sleep(time.isNegative() ? Duration.ZERO : time);
    } catch (InterruptedException e) {
      throw cancelled(e);
    }
  }

  /** What to throw for an interrupt. The thread stays interrupted. */
  public static DeviceException cancelled(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new DeviceException("the call was cancelled", cause);
  }

  private Future<?> beginClosing() {
    Future<?> closed = thread.submit(() -> Optional.ofNullable(handle).ifPresent(Handle::close));
    thread.shutdown();
    CLOSING.put(unit, thread);
    return closed;
  }

  private void awaitEnd() {
    ExecutorService last = CLOSING.get(unit);
    try {
      if (last != null && last.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS)) {
        CLOSING.remove(unit, last);
      }
    } catch (InterruptedException e) {
      throw cancelled(e);
    }
  }
}
