package org.lightloop.bench.agent;

import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.host.SwapParticipant;
import org.lightloop.bench.definition.Capabilities;
import org.lightloop.bench.device.Connection;
import org.lightloop.bench.device.DeviceSet;
import org.lightloop.bench.device.DeviceSlot;
import org.lightloop.bench.device.DeviceStatus.Detail;
import org.lightloop.bench.device.DriverThread;
import org.lightloop.bench.device.Drivers;
import org.lightloop.bench.device.Errand;
import org.lightloop.bench.device.Fault;
import org.lightloop.bench.device.Proxies;
import org.lightloop.bench.device.Surroundings;
import org.lightloop.bench.device.Threads;
import org.lightloop.bench.wire.Letter;
import org.lightloop.bench.wire.Opening;
import org.lightloop.bench.wire.Session;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One role of one bench on an agent. Sessions take it over from each other; opening and closing run
 * in order on one thread, so the old driver has always closed before the new one opens.
 */
final class Station {
  private static final Logger LOG = LoggerFactory.getLogger(Station.class);

  private record Tenant(Session session, Opening opening) {}

  private final Drivers drivers;
  private final DriverThread thread;
  private final DeviceSlot slot;
  private final Executor lifecycle;
  private volatile @Nullable Tenant tenant;
  private @Nullable Tenant occupant;
  private volatile boolean held;
  private @Nullable Session accepting;
  private Map<String, Method> methods = Map.of();
  private @Nullable Errand lastCall;
  private volatile String driver;

  Station(Opening first, Drivers drivers) {
    this.drivers = drivers;
    String name = first.bench() + "-" + first.device().role();
    thread = new DriverThread("device-" + name);
    lifecycle = Threads.serial("station-" + name);
    driver = first.device().driver();
    slot =
        new DeviceSlot(
            first.device(),
            thread,
            status -> LOG.info("Bench {}: {}", first.bench(), status.message()));
  }

  String driver() {
    return driver;
  }

  boolean isHeld() {
    return held;
  }

  void open(Session session, Opening opening, Consumer<Letter> reply) {
    endTenancy("the device was opened again");
    Tenant next = new Tenant(session, opening);
    tenant = next;
    driver = opening.device().driver();
    lifecycle.execute(() -> reply.accept(admit(next)));
    session.whenEnded(() -> lifecycle.execute(() -> vacate(next, Duration.ZERO)));
  }

  /** The controller is the watchdog of these calls: it ends the session of one that is late. */
  synchronized void serve(Session session, Letter request, Consumer<Letter> reply) {
    Tenant current = tenant;
    if (session != accepting || current == null) {
      reply.accept(Letter.failure(new DeviceException("the device is not open on the agent")));
    } else if (request.call().equals("close")) {
      accepting = null;
      lifecycle.execute(
          () -> {
            vacate(current, DriverThread.GRACE);
            reply.accept(Letter.answer(null));
          });
    } else {
      Map<String, Method> known = methods;
      lastCall =
          thread.start(
              errand -> {
                Letter answer = carryOut(errand, request, known);
                // A stalled broker can block the reply, and the safe state must not wait for that.
                errand.finish();
                reply.accept(answer);
              });
    }
  }

  void checkHealth() {
    Session session;
    synchronized (this) {
      session = accepting;
    }
    if (session != null) {
      slot.trouble().ifPresent(session::end);
    }
  }

  /** Completes when the device is safe and closed. */
  CompletableFuture<Void> evict(String reason) {
    endTenancy(reason);
    return CompletableFuture.runAsync(this::vacateForAnyone, lifecycle);
  }

  /** The session lives through the swap, so that the new driver can be tried on its table. */
  SwapParticipant.Hold hold() {
    Tenant working;
    synchronized (this) {
      held = true;
      working = accepting == null ? null : tenant;
    }
    if (working == null) {
      endTenancy("a bundle is being swapped on the agent");
    }
    Runnable close =
        () -> Optional.ofNullable(occupant).ifPresent(last -> vacate(last, DriverThread.GRACE));
    inOrder(close);
    slot.forgiveStrays();
    return new SwapParticipant.Hold() {
      private boolean rollingBack;

      @Override
      public void rebind() {
        try {
          if (working != null && !rollingBack) {
            inOrder(() -> openFor(working));
          }
        } catch (Fault e) {
          boolean inUse = working != null && working.session.ending().isEmpty();
          if (inUse && e.detail() != Detail.DRIVER_MISSING) {
            throw new DeviceException(e.reason());
          }
        }
      }

      @Override
      public void letGo() {
        rollingBack = true;
        inOrder(close);
      }

      @Override
      public void finish(boolean replaced) {
        // The controller opens the device anew, and so replays its state and checks its identity.
        endTenancy("the device's driver was swapped on the agent");
        held = false;
      }
    };
  }

  private Letter admit(Tenant next) {
    vacateForAnyone();
    try {
      openFor(next);
      Connection open = slot.connection().orElseThrow();
      synchronized (this) {
        accepting = next.session;
        methods = Letter.methodsOf(Capabilities.of(open.device()));
      }
      return Opening.Answer.of(open);
    } catch (RuntimeException e) {
      return Letter.failure(e);
    }
  }

  private void openFor(Tenant next) {
    occupant = next;
    slot.redefine(next.opening.device());
    slot.open(drivers, surroundingsOf(next), () -> next.session.ending().isPresent());
  }

  private Letter carryOut(Errand errand, Letter request, Map<String, Method> known) {
    try {
      if (request.call().equals("confirm")) {
        slot.confirm(errand);
        return Letter.answer(null);
      }
      Method method = request.methodAmong(known);
      return Letter.answer(slot.call(errand, method, request.arguments(method)));
    } catch (RuntimeException e) {
      return Letter.failure(e);
    }
  }

  private void vacateForAnyone() {
    Optional.ofNullable(occupant).ifPresent(last -> vacate(last, Duration.ZERO));
  }

  private void vacate(Tenant leaving, Duration grace) {
    if (leaving != occupant) {
      return;
    }
    occupant = null;
    Errand call;
    synchronized (this) {
      accepting = null;
      call = lastCall;
      lastCall = null;
    }
    long start = System.nanoTime();
    try {
      if (call != null) {
        thread.await(call, () -> System.nanoTime() - start >= grace.toNanos());
      }
    } catch (Fault e) {
      LOG.debug("The last call on '{}' ended badly: {}", slot.role(), e.reason());
    }
    thread.retire();
    if (slot.isOpen()) {
      slot.close(DeviceSet.closed(slot, "is closed"));
      turnOffIfLive(leaving);
    }
    slot.forgetState();
  }

  /** Opening ends in the safe state, and is the only way left to turn a hung source off. */
  private void turnOffIfLive(Tenant leaving) {
    try {
      if (slot.mayBeLive()) {
        slot.open(drivers, surroundingsOf(leaving), () -> false);
        slot.close(DeviceSet.closed(slot, "is closed"));
      }
    } catch (Fault e) {
      LOG.warn("The device '{}' could not be turned off: {}", slot.role(), e.reason());
    }
  }

  private static Surroundings surroundingsOf(Tenant tenant) {
    Opening opening = tenant.opening;
    OpticalTable table =
        Proxies.of(
            OpticalTable.class, (_, method, arguments) -> tenant.session.call(method, arguments));
    return new Surroundings(
        opening.bench(),
        opening.device().role(),
        opening.seed(),
        Optional.of(table).filter(_ -> opening.hasTable()),
        () -> {});
  }

  private void endTenancy(String reason) {
    Tenant current = tenant;
    if (current != null) {
      current.session.end(new Fault(Detail.FAILED, "", reason));
    }
  }

  private void inOrder(Runnable step) {
    try {
      CompletableFuture.runAsync(step, lifecycle).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof Fault fault ? fault : e;
    }
  }
}
