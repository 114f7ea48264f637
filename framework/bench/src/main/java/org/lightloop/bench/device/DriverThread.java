package org.lightloop.bench.device;

import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lightloop.bench.device.DeviceStatus.Detail;

/**
 * The thread on which drivers run. Work is handed over once, however many calls it makes, and the
 * thread that waits for it is the watchdog. A thread that hangs is left behind and replaced.
 */
public final class DriverThread {
  /** How long work in flight gets to finish before a swap or a change discards it. */
  public static final Duration GRACE = Duration.ofSeconds(2);

  private static final long WATCH_NANOS = Duration.ofMillis(10).toNanos();

  private final String name;
  private @Nullable Worker worker;
  private final Spin forAnswer = new Spin();
  private final Spin forWork = new Spin();

  public DriverThread(String name) {
    this.name = name;
  }

  /**
   * Runs {@code work} and waits for it.
   *
   * @throws Fault if a device call failed, was late or was cancelled
   */
  public void run(Consumer<Errand> work, BooleanSupplier cancelled) {
    await(start(work), cancelled);
  }

  /** Queues {@code work}. Deadlines hold only while somebody awaits it. */
  public synchronized Errand start(Consumer<Errand> work) {
    if (worker == null) {
      worker = new Worker();
      worker.thread.start();
    }
    Errand errand = new Errand(work);
    worker.queue.add(errand);
    LockSupport.unpark(worker.thread);
    return errand;
  }

  public void await(Errand errand, BooleanSupplier cancelled) {
    forAnswer.briefly(errand::isDone);
    errand.watchFromHere();
    boolean interrupted = false;
    while (!errand.isDone()) {
      if (cancelled.getAsBoolean()) {
        errand.fail(new Fault(Detail.CANCELLED, "", "the call in progress was cancelled"));
      }
      if (errand.isStuck()) {
        retire();
        break;
      }
      interrupted |= Thread.interrupted();
      LockSupport.parkNanos(WATCH_NANOS);
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    errand.rethrow();
  }

  /** Lets the thread end after its work, and with it any thread-local left by a plug-in. */
  public synchronized void retire() {
    if (worker != null) {
      worker.retired = true;
      LockSupport.unpark(worker.thread);
      worker = null;
    }
  }

  private final class Worker {
    private final Queue<Errand> queue = new ConcurrentLinkedQueue<>();
    private final Thread thread = Threads.named(name).newThread(this::serve);
    private volatile boolean retired;

    private void serve() {
      while (!retired || !queue.isEmpty()) {
        if (!runNext()) {
          Thread.interrupted();
          LockSupport.park();
        }
      }
    }

    private boolean runNext() {
      Errand errand = queue.poll();
      if (errand == null) {
        return false;
      }

      Thread.interrupted();
      errand.run();

      errand.finish();
      forWork.briefly(() -> !queue.isEmpty());
      return true;
    }
  }
}
