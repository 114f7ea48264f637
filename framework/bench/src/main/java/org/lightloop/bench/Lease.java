package org.lightloop.bench;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.host.BenchLease;
import org.lightloop.api.host.BenchListener;
import org.lightloop.api.host.MeasurementAbandonedException;
import org.lightloop.bench.device.DeviceSet;
import org.lightloop.bench.device.DeviceSlot;
import org.lightloop.bench.device.DeviceStatus.Detail;
import org.lightloop.bench.device.Fault;
import org.lightloop.bench.preview.Glimpse;

/** Repeats each measurement until one attempt completes whole. */
final class Lease implements BenchLease {
  private static final long POLL_NANOS = Duration.ofMillis(2).toNanos();

  /** How one turn on the bench ended. The listener hears of it after the turn is given back. */
  private sealed interface Turn<T> {}

  private record Done<T>(T result) implements Turn<T> {}

  private record Failed<T>(Fault fault, boolean attempted) implements Turn<T> {}

  private record Replaced<T>(Needs.Replacement change) implements Turn<T> {}

  private record Recovered<T>() implements Turn<T> {}

  private final Bench bench;
  private final DeviceSet devices;
  private final BenchListener listener;
  private final Needs needs;
  private final Runnable afterClose;
  private volatile boolean abandoned;
  private volatile boolean closed;
  private boolean greeted;
  private @Nullable String waitingFor;

  Lease(Bench bench, BenchListener listener, Runnable afterClose) {
    this.bench = bench;
    this.listener = listener;
    this.afterClose = afterClose;
    devices = bench.devices();
    needs = new Needs(bench.name(), devices);
  }

  @Override
  public Map<String, Identity> require(List<DeviceNeed> wanted) {
    return persist(
        wanted,
        _ -> {
          Map<String, Identity> identities = new LinkedHashMap<>();
          wanted.forEach(need -> identities.put(need.role(), needs.identityOf(need.role())));
          return Collections.unmodifiableMap(identities);
        },
        Optional.empty());
  }

  @Override
  public <T> T measure(Measurement measurement, Function<Devices, T> work) {
    return persist(List.of(), next -> attempt(next.orElseThrow(), work), Optional.of(measurement));
  }

  @Override
  public void abandon() {
    abandoned = true;
  }

  @Override
  public void proceed() {
    abandoned = false;
  }

  @Override
  public void makeSafe() {
    bench.takeOver(
        Duration.ZERO,
        () -> {
          if (!closed) {
            rest();
          }
        });
  }

  @Override
  public Map<String, String> driverBundles() {
    Map<String, String> versions = new TreeMap<>();
    for (DeviceSlot slot : devices.all()) {
      slot.connection().ifPresent(open -> versions.put(open.bundle(), open.version()));
    }
    return versions;
  }

  @Override
  public void close() {
    bench.takeOver(
        Duration.ZERO,
        () -> {
          if (!closed) {
            closed = true;
            rest();
            devices.forgetState();
            afterClose.run();
            bench.plan().release();
            bench.settle();
            devices.thread().retire();
          }
        });
    bench.changed();
  }

  Needs needs() {
    return needs;
  }

  private <T> T persist(
      List<DeviceNeed> wanted,
      Function<Optional<Measurement>, T> work,
      Optional<Measurement> first) {
    Setbacks setbacks = new Setbacks();
    Optional<Measurement> next = first;
    while (true) {
      requireWanted();
      long changes = bench.changes();
      Optional<Measurement> attempt = next;
      Optional<Turn<T>> turn =
          bench.tryInTurn(() -> takeTurn(wanted, () -> work.apply(attempt), setbacks));
      switch (turn.orElse(null)) {
        case null -> LockSupport.parkNanos(POLL_NANOS);
        case Done<T>(T result) -> {
          endWait();
          return result;
        }
        case Recovered<T>() -> endWait();
        case Replaced<T>(var change) ->
            listener.identityChanged(change.role(), change.before(), change.after());
        case Failed<T>(Fault fault, boolean attempted) -> {
          if (attempted && attempt.isPresent()) {
            listener.discarded(attempt.get(), fault.reason());
            next = attempt.map(Measurement::retried);
          }
          if (setbacks.callsForWaiting(fault) && !fault.reason().equals(waitingFor)) {
            waitingFor = fault.reason();
            listener.waiting(waitingFor);
          }
          pause(setbacks.pauseAfter(fault), changes);
        }
      }
    }
  }

  private <T> Turn<T> takeTurn(List<DeviceNeed> wanted, Supplier<T> work, Setbacks setbacks) {
    boolean attempted = false;
    try {
      requireWanted();
      wanted.forEach(needs::admit);
      Optional<Needs.Replacement> change = needs.prepare(this::isCancelled);
      if (change.isPresent()) {
        return new Replaced<>(change.get());
      }
      wanted.forEach(needs::admit);
      if (!greeted) {
        // Devices that the run never uses are opened too, since that makes them safe.
        greeted = true;
        devices.tryOpen(_ -> true, this::isCancelled);
      }
      if (waitingFor != null && !setbacks.isPersistent()) {
        needs.requireStillMet();
        return new Recovered<>();
      }
      attempted = true;
      return new Done<>(work.get());
    } catch (DeviceException e) {
      Fault fault =
          e instanceof Fault known ? known : new Fault(Detail.FAILED, "", "" + e.getMessage());
      setbacks.note(fault);
      rest();
      if (attempted && setbacks.callsForReopening(fault)) {
        devices.close(slot -> isSuspect(slot, fault, setbacks), _ -> fault.status());
      }
      return new Failed<>(fault, attempted);
    } catch (RuntimeException | Error e) {
      if (!closed) {
        rest();
      }
      throw e;
    }
  }

  private <T> T attempt(Measurement measurement, Function<Devices, T> work) {
    bench.setMeasuring(true);
    List<T> result = new ArrayList<>(1);
    Optional<Glimpse> glimpse = bench.previews().next();
    devices
        .thread()
        .run(
            errand ->
                result.add(new Attempt(measurement, errand, needs, devices, glimpse).run(work)),
            this::isCancelled);
    glimpse.ifPresent(bench.previews()::show);
    return result.getFirst();
  }

  /** A simulated driver's fault may really be its table's, so that is reopened in the end too. */
  private boolean isSuspect(DeviceSlot slot, Fault fault, Setbacks setbacks) {
    if (slot.definition().isTable()) {
      return setbacks.isPersistent();
    }
    return fault.role().isEmpty() ? needs.includes(slot) : fault.role().equals(slot.role());
  }

  private void rest() {
    devices.makeSafe();
    bench.setMeasuring(false);
  }

  private void endWait() {
    if (waitingFor != null) {
      waitingFor = null;
      listener.resumed();
    }
  }

  private void pause(Duration longest, long changesBefore) {
    long start = System.nanoTime();
    while (System.nanoTime() - start < longest.toNanos() && bench.changes() == changesBefore) {
      requireWanted();
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  private boolean isGivenUp() {
    return abandoned || closed || bench.isStopped() || Thread.currentThread().isInterrupted();
  }

  private boolean isCancelled() {
    return isGivenUp() || bench.isWanted();
  }

  private void requireWanted() {
    if (isGivenUp()) {
      throw new MeasurementAbandonedException(
          "the measurement on the bench '" + bench.name() + "' was given up");
    }
  }
}
