package org.lightloop.bench.device;

import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.MissingSoftwareException;
import org.lightloop.bench.device.DeviceStatus.Detail;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One piece of work on a {@link DriverThread}, which may make many device calls. The first fault
 * ends it for good: no later call reaches a device, and no late answer is handed on.
 */
public final class Errand {
  private static final Logger LOG = LoggerFactory.getLogger(Errand.class);
  private static final long INTERRUPT_GRACE_NANOS = Duration.ofSeconds(1).toNanos();

  private static final long BETWEEN_CALLS_GRACE_NANOS = Duration.ofSeconds(10).toNanos();

  private record Call(DeviceSlot slot, String name, Thread thread, long startNanos) {}

  private final Consumer<Errand> work;
  private volatile @Nullable Thread watcher;
  private @Nullable Call call;
  private @Nullable Fault fault;
  private long failedAtNanos;
  private boolean strayed;
  private volatile @Nullable Throwable thrown;
  private volatile @Nullable Thread runner;
  private volatile boolean done;

  Errand(Consumer<Errand> work) {
    this.work = work;
  }

  /**
   * Runs driver code under the device's deadline.
   *
   * @throws Fault if it fails or is late, or if the errand has already failed
   * @throws BadInputException if the driver throws one
   */
  <T> T call(DeviceSlot slot, String name, Callable<T> driverCode) {
    enter(new Call(slot, name, Thread.currentThread(), System.nanoTime()));
    T answer;
    try {
      answer = driverCode.call();
    } catch (Throwable e) {
      throw leaveWith(slot, name, e instanceof InvocationTargetException ? e.getCause() : e);
    }
    leave();
    return answer;
  }

  /** Ends the errand, interrupting a call in progress. Only the first fault counts. */
  public synchronized Fault fail(Fault cause) {
    if (fault == null) {
      fault = cause;
      failedAtNanos = System.nanoTime();
      if (call != null) {
        call.slot.distrust(cause);
        call.thread.interrupt();
      }
    }
    return fault;
  }

  /** Hands a result on, and says so, unless the errand has failed. */
  synchronized boolean unlessFailed(Runnable handOver) {
    if (fault == null) {
      handOver.run();
    }
    return fault == null;
  }

  void run() {
    runner = Thread.currentThread();
    try {
      work.accept(this);
    } catch (Throwable e) {
      thrown = e;
    }
  }

  /** Releases whoever waits. No device call may follow. */
  public void finish() {
    synchronized (this) {
      done = true;
    }
    LockSupport.unpark(watcher);
  }

  void watchFromHere() {
    watcher = Thread.currentThread();
  }

  boolean isDone() {
    return done;
  }

  /** Enforces the deadline. Returns true once the thread has to be given up. */
  synchronized boolean isStuck() {
    if (call == null) {
      return fault != null && isStuckBetweenCalls();
    }
    long now = System.nanoTime();
    Duration deadline = call.slot.definition().deadline();
    if (fault == null && now - call.startNanos > deadline.toNanos()) {
      String late =
          "the device '%s' did not finish %s within its deadline of %s s"
              .formatted(call.slot.role(), call.name, deadline.toMillis() / 1000.0);
      fail(new Fault(Detail.TIMED_OUT, call.slot.role(), late));
    } else if (fault != null && now - failedAtNanos > INTERRUPT_GRACE_NANOS) {
      strayed = true;
      call.slot.strand(call.thread, call.name);
    }
    return strayed;
  }

  /** Throws what ended the errand, if anything did. */
  synchronized void rethrow() {
    if (fault != null) {
      throw fault;
    } else if (thrown instanceof Error error) {
      throw error;
    } else if (thrown instanceof RuntimeException exception) {
      throw exception;
    } else if (thrown != null) {
      throw new IllegalStateException(thrown);
    }
  }

  /** Work usually ends at its next device call, but it may be sleeping or in a loop of its own. */
  private boolean isStuckBetweenCalls() {
    long sinceFailure = System.nanoTime() - failedAtNanos;
    Thread thread = runner;
    if (thread != null && !done && sinceFailure > INTERRUPT_GRACE_NANOS) {
      thread.interrupt();
    }
    return sinceFailure > BETWEEN_CALLS_GRACE_NANOS;
  }

  private synchronized void enter(Call next) {
    if (fault != null) {
      throw fault;
    } else if (done) {
      throw new IllegalStateException("a device was used after its measurement had ended");
    } else if (call != null) {
      throw new IllegalStateException("a measurement makes one device call at a time");
    }
    call = next;
  }

  private synchronized void leave() {
    Call ended = Objects.requireNonNull(call);
    call = null;
    Thread.interrupted();
    if (strayed) {
      ended.slot.strays().remove(ended.thread);
    }
    if (fault != null) {
      throw fault;
    }
  }

  private RuntimeException leaveWith(DeviceSlot slot, String name, @Nullable Throwable cause) {
    leave();
    if (cause instanceof BadInputException) {
      String device = "the device '" + slot.role() + "'";
      String problem = String.valueOf(cause.getMessage());
      return new BadInputException(problem.contains(device) ? problem : device + ": " + problem);
    } else if (cause instanceof Fault known) {
      return fail(new Fault(known.detail(), slot.role(), known.reason()));
    } else if (cause instanceof MissingSoftwareException) {
      String advice = "the device '%s' cannot work: %s".formatted(slot.role(), cause.getMessage());
      return fail(new Fault(Detail.SOFTWARE_MISSING, slot.role(), advice));
    }
    boolean expected = cause instanceof DeviceException;
    if (!expected) {
      LOG.warn("The driver of '{}' broke in {}", slot.role(), name, cause);
    }
    String reason = cause instanceof DeviceException e ? e.getMessage() : String.valueOf(cause);
    return fail(
        new Fault(
            Detail.FAILED,
            slot.role(),
            "the device '%s' failed in %s: %s".formatted(slot.role(), name, reason)));
  }
}
