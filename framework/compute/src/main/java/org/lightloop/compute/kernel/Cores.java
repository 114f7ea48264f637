package org.lightloop.compute.kernel;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Spreads a loop over all cores. The split depends only on the loop's length and the number of
 * cores, never on timing, so sums taken part by part are the same on every run.
 */
public final class Cores {
  /** The greatest number of parts of a loop. */
  public static final int COUNT = Runtime.getRuntime().availableProcessors();

  /**
   * Waking a parked thread takes about as long as a small layer, so threads spin this long first.
   */
  private static final long SPIN_NANOS = 100_000;

  private static final AtomicReference<@Nullable Loop> CURRENT = new AtomicReference<>();
  private static final List<Thread> WORKERS =
      IntStream.range(1, COUNT).mapToObj(Cores::startWorker).toList();

  private Cores() {}

  /** The work of one part. No two threads have the same {@code part} in one loop. */
  @FunctionalInterface
  public interface Range {
    void run(int from, int to, int part);
  }

  /** How many parts {@link #split} makes of this length. */
  public static int parts(int length) {
    return Math.min(length, COUNT);
  }

  /** Covers 0 to {@code length} and returns when all parts are done. */
  public static void split(int length, Range range) {
    Loop loop = new Loop(length, range);
    // When another run has the workers, this thread does every part itself.
    boolean shared = loop.parts > 1 && CURRENT.compareAndSet(null, loop);
    if (shared) {
      WORKERS.forEach(LockSupport::unpark);
    }
    loop.work();
    for (long start = System.nanoTime(); loop.finished.get() < loop.parts; ) {
      pause(start);
    }
    if (shared) {
      CURRENT.set(null);
    }
    switch (loop.failure) {
      case null -> {}
      case Error error -> throw error;
      default -> throw (RuntimeException) loop.failure;
    }
  }

  /** As {@link #split}, or in one part where a second core would cost more than it saves. */
  public static void splitIf(boolean worthwhile, int length, Range range) {
    if (worthwhile) {
      split(length, range);
    } else {
      range.run(0, length, 0);
    }
  }

  /** The work for one index, which also learns its part. */
  @FunctionalInterface
  public interface Item {
    void run(int index, int part);
  }

  public static void forEach(int length, IntConsumer action) {
    forEachInPart(length, (index, _) -> action.accept(index));
  }

  public static void forEachInPart(int length, Item item) {
    split(
        length,
        (from, to, part) -> {
          for (int index = from; index < to; index++) {
            item.run(index, part);
          }
        });
  }

  private static void pause(long waitingSince) {
    if (System.nanoTime() - waitingSince < SPIN_NANOS) {
      Thread.onSpinWait();
    } else {
      LockSupport.park();
    }
  }

  private static Thread startWorker(int number) {
    Thread worker =
        Thread.ofPlatform()
            .name("lightloop-core-" + number)
            .daemon()
            .inheritInheritableThreadLocals(false)
            .unstarted(Cores::serve);
    worker.setContextClassLoader(null);
    worker.start();
    return worker;
  }

  private static void serve() {
    long idleSince = System.nanoTime();
    while (!Thread.currentThread().isInterrupted()) {
      if (help()) {
        idleSince = System.nanoTime();
      } else {
        pause(idleSince);
      }
    }
  }

  /** A method of its own, so that a parked worker holds no plug-in's code on its stack. */
  private static boolean help() {
    Loop loop = CURRENT.get();
    return loop != null && loop.work();
  }

  private static final class Loop {
    final int length;
    final int parts;
    final Range range;
    final Thread caller = Thread.currentThread();
    final AtomicInteger claimed = new AtomicInteger();
    final AtomicInteger finished = new AtomicInteger();
    volatile @Nullable Throwable failure;

    Loop(int length, Range range) {
      this.length = length;
      this.parts = parts(length);
      this.range = range;
    }

    boolean work() {
      boolean worked = false;
      for (int part;
          claimed.get() < parts && (part = claimed.getAndIncrement()) < parts;
          worked = true) {
        try {
          range.run(bound(part), bound(part + 1), part);
        } catch (RuntimeException | Error e) {
          failure = e;
        }
        if (finished.incrementAndGet() == parts && !caller.equals(Thread.currentThread())) {
          LockSupport.unpark(caller);
        }
      }
      return worked;
    }

    private int bound(int part) {
      return (int) ((long) length * part / parts);
    }
  }
}
