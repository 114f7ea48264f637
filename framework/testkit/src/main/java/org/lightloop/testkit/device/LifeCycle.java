package org.lightloop.testkit.device;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import org.junit.jupiter.api.Assumptions;
import org.lightloop.api.device.Capability;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.SafeState;

/** Opening and closing, and what is left afterwards. */
final class LifeCycle {
  private static final int FILE_CYCLES = 3;
  private static final int MEMORY_CYCLES = 60;

  /** The JVM's own warming up takes this little in each of its first few hundred cycles. */
  private static final long DOUBTFUL_BYTES = 64 << 10;

  private static final int DOUBTFUL_CYCLES = 600;
  private static final int HASTY_CYCLES = 12;
  private static final int LEVEL_CYCLES = 3;
  private static final long MEMORY_NOISE_BYTES = 8 << 10;
  private static final int COLLECTIONS = 10;

  private LifeCycle() {}

  static void reopens(Trial trial) {
    Set<Identity> identities = new HashSet<>();
    for (int opening = 0; opening < 2; opening++) {
      Device device = trial.open();
      assertTrue(device instanceof Capability, "the device has no capability");
      assertFalse(device.identity().model().isBlank(), "the device names no model");
      identities.add(device.identity());
      trial.run("a call", () -> trial.exercise(device));
      trial.run("the safe state", () -> SafeState.enter(device));
      trial.closeDevice();
      trial.requireNothingHeld();
    }
    assertEquals(1, identities.size(), () -> "one unit had several identities: " + identities);
  }

  static void leavesNoThread(Trial trial) {
    // Threads that a library starts once are not the driver's. A swap shows those that are.
    cycle(trial, trial.driverType);
    ThreadGroup group = trial.watchThreads();
    cycle(trial, trial.driverType);
    assertTrue(
        Call.within(trial.fixture.patience(), () -> threadsIn(group).isEmpty()),
        () -> "still running after close: " + threadsIn(group));
  }

  static void leavesNoFile(Trial trial) {
    Assumptions.assumeTrue(
        ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean,
        "this system does not count open files");
    var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    cycle(trial, trial.driverType);
    trial.requireNothingHeld();
    long before = system.getOpenFileDescriptorCount();
    for (int i = 0; i < FILE_CYCLES; i++) {
      cycle(trial, trial.driverType);
    }
    assertTrue(
        Call.within(
            trial.fixture.patience(),
            () -> system.getOpenFileDescriptorCount() < before + FILE_CYCLES),
        "each opening leaves a file or socket open");
  }

  /** The compiler takes and frees native memory too, but only a leak does so in every cycle. */
  static void leavesNoNativeMemory(Trial trial) {
    NativeHeap heap = new NativeHeap();
    List<Long> growth = new ArrayList<>();
    long before = heap.bytesInUse();
    while (!endsLevel(growth)) {
      if (growth.size() >= MEMORY_CYCLES) {
        long median = growth.stream().sorted().toList().get(growth.size() / 2);
        assertTrue(
            median < DOUBTFUL_BYTES && growth.size() < DOUBTFUL_CYCLES,
            "each opening leaves about " + median + " bytes");
      }
      // Most drivers pass at once, and are spared the waiting.
      boolean settle = growth.size() >= HASTY_CYCLES;
      cycle(trial, trial.driverType);
      if (settle) {
        heap.settle(growth.size() >= MEMORY_CYCLES - HASTY_CYCLES);
      }
      long after = heap.bytesInUse();
      growth.add(after - before);
      before = after;
    }
    trial.requireNothingHeld();
  }

  static void unloads(Trial trial) {
    // Whatever a library sets up once should remember the lasting copy of the driver, if any.
    cycle(trial, trial.driverType);
    WeakReference<ClassLoader> loader = cycleACopy(trial);
    for (int i = 0; i < COLLECTIONS && !loader.refersTo(null); i++) {
      System.gc();
      Call.within(Duration.ofMillis(20L * i), () -> loader.refersTo(null));
    }
    assertTrue(
        loader.refersTo(null),
        "a thread, shutdown hook, callback or static field outside the bundle keeps it loaded");
  }

  private static boolean endsLevel(List<Long> growth) {
    return growth.reversed().stream()
            .takeWhile(bytes -> Math.abs(bytes) <= MEMORY_NOISE_BYTES)
            .count()
        >= LEVEL_CYCLES;
  }

  private static WeakReference<ClassLoader> cycleACopy(Trial trial) {
    try (BundleCopy copy = new BundleCopy(trial.driverType)) {
      cycle(trial, copy.loadClass(trial.driverType.getName()));
      return new WeakReference<>(copy);
    } catch (IOException | ClassNotFoundException e) {
      throw new AssertionError("cannot load the driver anew", e);
    }
  }

  private static void cycle(Trial trial, Class<?> type) {
    trial.run("opening, using and closing", () -> trial.cycleHere(type));
  }

  private static List<String> threadsIn(ThreadGroup group) {
    Thread[] threads = new Thread[group.activeCount() + 1];
    return Arrays.stream(threads, 0, group.enumerate(threads))
        .filter(
            thread ->
                !(thread instanceof ForkJoinWorkerThread worker
                    && worker.getPool() == ForkJoinPool.commonPool()))
        .map(Thread::getName)
        .toList();
  }
}
