package org.lightloop.bench;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.lightloop.api.host.Audience;
import org.lightloop.bench.device.Connector;
import org.lightloop.bench.device.DeviceSet;
import org.lightloop.bench.device.DeviceSlot;
import org.lightloop.bench.device.DeviceStatus;
import org.lightloop.bench.device.DeviceStatus.Detail;
import org.lightloop.bench.device.Fault;
import org.lightloop.bench.device.Threads;
import org.lightloop.bench.preview.Previews;
import org.lightloop.bench.wire.BusLink;

/** One bench. Its lease, swaps, reconfiguration and upkeep take turns on its devices. */
final class Bench {

  private static final long POLL_MILLIS = 10;
  private static final long UPKEEP_NANOS = Duration.ofSeconds(5).toNanos();

  private final String name;
  private final BenchPlan plan;
  private final DeviceSet devices;
  private final Previews previews;
  private final BooleanSupplier swapping;
  private final ScheduledExecutorService keeper;
  private final ReentrantLock turn = new ReentrantLock(true);
  private final AtomicInteger impatient = new AtomicInteger();
  private final AtomicLong changes = new AtomicLong();
  private final AtomicBoolean upkeepQueued = new AtomicBoolean();
  private volatile boolean held;
  private volatile boolean measuring;
  private volatile boolean keptOpen;
  private volatile boolean stopped;
  private volatile long lastUpkeepNanos;

  Bench(
      String name, Connector connector, BusLink bus, Audience audience, BooleanSupplier swapping) {
    this.name = name;
    this.swapping = swapping;
    plan = new BenchPlan(name);
    keeper = Threads.serial("upkeep-" + name);
    Connector outsideSwaps =
        (device, surroundings) -> {
          if (swapping.getAsBoolean() && !held) {
            throw new Fault(Detail.SWAPPING, device.role(), "a bundle is being swapped");
          }
          return connector.open(device, surroundings);
        };
    devices =
        new DeviceSet(
            name,
            outsideSwaps,
            (role, status) -> bus.retain(topic(role, "state"), status.map(DeviceStatus::toJson)));
    previews =
        new Previews(
            name, audience, (role, preview) -> bus.sendJson(topic(role, "preview"), preview));
  }

  private String topic(String role, String leaf) {
    return "lightloop/bench/" + name + "/device/" + role + "/" + leaf;
  }

  Previews previews() {
    return previews;
  }

  String name() {
    return name;
  }

  BenchPlan plan() {
    return plan;
  }

  DeviceSet devices() {
    return devices;
  }

  /** Does {@code work} once the turn is free, cancelling what still has it after {@code grace}. */
  void takeOver(Duration grace, Runnable work) {
    boolean interrupted = Thread.interrupted();
    if (!tryTurn(grace.toMillis())) {
      impatient.incrementAndGet();
      turn.lock();
      impatient.decrementAndGet();
    }
    try {
      work.run();
    } finally {
      turn.unlock();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Does {@code work} on up-to-date devices; empty if they are busy or held for a swap. */
  <T> Optional<T> tryInTurn(Supplier<T> work) {
    if (!tryTurn(POLL_MILLIS)) {
      return Optional.empty();
    }
    try {
      if (held || stopped) {
        return Optional.empty();
      }
      devices.follow(plan.wanted());
      return Optional.of(work.get());
    } finally {
      turn.unlock();
    }
  }

  /** Whether whoever has the turn must give it up. */
  boolean isWanted() {
    return impatient.get() > 0;
  }

  boolean isStopped() {
    return stopped;
  }

  boolean isHeld() {
    return held;
  }

  void hold(boolean forSwap) {
    held = forSwap;
  }

  /** Set while a lease has the devices out of their safe state; upkeep then keeps away. */
  void setMeasuring(boolean now) {
    measuring = now;
  }

  /** Keeps the devices open from now on, with or without a lease. */
  void keepOpen() {
    keptOpen = true;
  }

  /** Counts the events after which a closed device may be worth another try. */
  long changes() {
    return changes.get();
  }

  void changed() {
    changes.incrementAndGet();
    queueUpkeep();
  }

  /** Called regularly. */
  void tick() {
    boolean ailing =
        devices.all().stream().anyMatch(slot -> !slot.isOpen() || slot.trouble().isPresent());
    if (ailing && System.nanoTime() - lastUpkeepNanos > UPKEEP_NANOS) {
      queueUpkeep();
    }
  }

  /** Brings the devices in line with the plan. Call it in turn. */
  void settle() {
    devices.follow(plan.wanted());
    if (!keptOpen && plan.leased().isEmpty()) {
      devices.close(DeviceSlot::isOpen, slot -> DeviceSet.closed(slot, "is not in use"));
    }
  }

  /** Opens every device that can be opened. Call it in turn. */
  void openAll() {
    if (!held && !stopped && !swapping.getAsBoolean()) {
      devices.tryOpen(_ -> true, this::isWanted);
    }
  }

  void stop() {
    stopped = true;
    takeOver(
        Duration.ZERO,
        () -> devices.close(_ -> true, slot -> DeviceSet.closed(slot, "was closed at shutdown")));
    keeper.shutdown();
    devices.thread().retire();
  }

  private void queueUpkeep() {
    if (!measuring && upkeepQueued.compareAndSet(false, true)) {
      keeper.execute(this::upkeep);
    }
  }

  private void upkeep() {
    upkeepQueued.set(false);
    Optional<Boolean> done =
        tryInTurn(
            () -> {
              if (!measuring) {
                devices.makeSafe();
                // A lease opens what it needs by itself, and must not queue behind what it does
                // not.
                if (keptOpen && plan.leased().isEmpty()) {
                  openAll();
                }
              }
              lastUpkeepNanos = System.nanoTime();
              return true;
            });
    if (done.isEmpty() && !held && !stopped) {
      queueUpkeep();
    }
  }

  private boolean tryTurn(long millis) {
    try {
      return turn.tryLock(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
