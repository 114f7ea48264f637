package org.lightloop.bench.device;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.device.Replayed;
import org.lightloop.api.device.SafeState;
import org.lightloop.bench.definition.DeviceDefinition;
import org.lightloop.bench.device.DeviceStatus.Detail;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One role of a bench. It outlives each driver that is opened in it, and remembers the state to
 * give the next. One thread at a time works on it; any may read it.
 */
public final class DeviceSlot {
  private static final Logger LOG = LoggerFactory.getLogger(DeviceSlot.class);
  private static final BooleanSupplier NEVER = () -> false;

  private final DriverThread thread;
  private final Strays strays = new Strays();
  private volatile Lock sharedUse = new ReentrantLock();
  private final Consumer<DeviceStatus> announcer;
  private final Map<Method, CallRule> rules = new HashMap<>();
  private final Map<Method, Object[]> lastingState = new LinkedHashMap<>();
  private final Set<Method> toReplay = new HashSet<>();
  private volatile DeviceDefinition definition;
  private volatile @Nullable Connection connection;
  private volatile @Nullable Fault distrust;
  private volatile @Nullable Thread stranded;
  private volatile DeviceStatus status;
  private volatile boolean used;
  private volatile boolean live;
  private Runnable afterClose = () -> {};

  public DeviceSlot(
      DeviceDefinition definition, DriverThread thread, Consumer<DeviceStatus> announcer) {
    this.definition = definition;
    this.thread = thread;

    this.announcer = announcer;
    status = new DeviceStatus(Detail.CLOSED, "the device '" + role() + "' has not been opened");
  }

  public String role() {
    return definition.role();
  }

  public DeviceDefinition definition() {
    return definition;
  }

  public DeviceStatus status() {
    return status;
  }

  public Optional<Connection> connection() {
    return Optional.ofNullable(connection);
  }

  public boolean isOpen() {
    return connection != null;
  }

  /** Whether it puts out light or voltage. */
  public boolean isSource() {
    return connection().filter(open -> SafeState.isSource(open.device().getClass())).isPresent();
  }

  /** Whether it was last left with light or voltage on, and could not be made safe since. */
  public boolean mayBeLive() {
    return live;
  }

  /** Takes a new definition; the caller has closed the device if it must be opened anew. */
  public void redefine(DeviceDefinition next) {
    definition = next;
  }

  /**
   * Opens the device and puts it in its safe state.
   *
   * @throws Fault if it stays closed
   */
  public void open(Connector connector, Surroundings surroundings, BooleanSupplier cancelled) {
    AtomicReference<@Nullable Connection> opened = new AtomicReference<>();
    afterClose = surroundings.afterClose();
    try {
      requireNoObstacle();
      strays.settle();
      distrust = null;
      stranded = null;
      sharedUse = new ReentrantLock();
      thread.run(
          errand ->
              errand.call(this, "open", () -> connect(errand, connector, surroundings, opened)),
          cancelled);
      connection = opened.get();
      enterSafeState();
      toReplay.addAll(lastingState.keySet());
    } catch (Fault | BadInputException e) {
      Fault fault =
          e instanceof Fault known
              ? new Fault(known.detail(), role(), known.reason())
              : new Fault(Detail.BAD_SETTINGS, role(), String.valueOf(e.getMessage()));
      connection = opened.get();
      release(fault.status());
      throw fault;
    }
  }

  /** Makes one call for a measurement, within the limits. */
  public @Nullable Object call(Errand errand, Method method, Object[] arguments) {
    Device device = requireOpen(errand).device();
    CallRule rule = rules.computeIfAbsent(method, CallRule::of);
    rule.enforce(definition, arguments);
    if (!used) {
      used = true;
      announce(new DeviceStatus(Detail.IN_USE, "the device '" + role() + "' is in use"));
    }
    live |= method.getReturnType() == void.class && isUndoneBySafeState(method);
    Object answer = errand.call(this, method.getName(), () -> invoke(device, method, arguments));
    if (rule.replayed()) {
      lastingState.put(method, arguments);
      toReplay.remove(method);
    }
    return answer;
  }

  public boolean needsReplay() {
    return !toReplay.isEmpty() && isOpen();
  }

  /** Repeats the {@link Replayed} calls that reopening or the safe state has undone. */
  public void replay(Errand errand) {
    Device device = requireOpen(errand).device();
    for (Method method : List.copyOf(lastingState.keySet())) {
      if (toReplay.contains(method) && method.getDeclaringClass().isInstance(device)) {
        call(errand, method, Objects.requireNonNull(lastingState.get(method)));
      }
    }
    toReplay.clear();
  }

  /** Fails the errand unless the device has kept its lasting state until now. */
  public void confirm(Errand errand) {
    Device device = requireOpen(errand).device();
    Optional<Fault> trouble = trouble();
    if (trouble.isPresent()) {
      throw errand.fail(trouble.get());
    } else if (device instanceof Distant distant && !lastingState.isEmpty()) {
      errand.call(this, "confirm", Executors.callable(distant::confirm));
    }
  }

  /** Why the open device has to be opened again before it is trusted. */
  public Optional<Fault> trouble() {
    Connection open = connection;
    if (open == null) {
      return Optional.empty();
    } else if (strays.hasReturned() && distrust == null) {
      String late = "a call that was given up on the device '" + role() + "' came back late";
      distrust = new Fault(Detail.FAILED, role(), late);
    }
    return Optional.ofNullable(distrust)
        .or(() -> open.device() instanceof Distant distant ? distant.loss() : Optional.empty());
  }

  /** Puts the device in its safe state. One that will not go there is closed. */
  public void makeSafe() {
    Thread hung = stranded;
    if (!isOpen() || !used || (hung != null && strays.holds(hung))) {
      return;
    }
    try {
      enterSafeState();
    } catch (Fault | BadInputException e) {
      LOG.warn("The device '{}' could not be made safe: {}", role(), e.getMessage());
      release(new DeviceStatus(Detail.FAILED, String.valueOf(e.getMessage())));
    }
  }

  /** Makes the device safe and closes it; {@code why} becomes its status. */
  public void close(DeviceStatus why) {
    makeSafe();
    release(why);
  }

  /** Drops the lasting state, which belongs to one lease. */
  public void forgetState() {
    lastingState.clear();
    toReplay.clear();
  }

  public void forgiveStrays() {
    strays.forgive();
  }

  /** Held by a driver that is calling this slot's table, which must not be closed under it. */
  Lock sharedUse() {
    return sharedUse;
  }

  Strays strays() {
    return strays;
  }

  /** An interrupted call leaves the device in an unknown state. */
  void distrust(Fault cause) {
    distrust = cause;
  }

  void strand(Thread hung, String call) {
    LOG.warn("The driver of '{}' ignores an interrupt in {}; its thread is left", role(), call);
    stranded = hung;
    strays.add(hung, call);
  }

  private Connection connect(
      Errand errand,
      Connector connector,
      Surroundings surroundings,
      AtomicReference<@Nullable Connection> opened) {
    Connection open = connector.open(definition, surroundings);
    if (!errand.unlessFailed(() -> opened.set(open))) {
      // Nobody waits for this device any more, so nobody else would close it.
      Thread.interrupted();
      open.device().close();
      return open;
    }
    definition.limits().requireApplicable(role(), open.device());
    if (definition.isTable() != open.device() instanceof OpticalTable) {
      throw new BadInputException("the role 'table' is for simulated optics, which go in no other");
    }
    return open;
  }

  private void enterSafeState() {
    Device device = Objects.requireNonNull(connection).device();
    guard("its safe state", () -> SafeState.enter(device));
    used = false;
    live = false;
    lastingState.keySet().stream().filter(DeviceSlot::isUndoneBySafeState).forEach(toReplay::add);
    announce(new DeviceStatus(Detail.SAFE, "the device '" + role() + "' is ready and safe"));
  }

  private void release(DeviceStatus why) {
    Connection open = connection;
    connection = null;
    if (open != null) {
      try {
        guard("close", () -> closeWhenIdle(open.device()));
      } catch (Fault | BadInputException e) {
        LOG.warn("The device '{}' did not close cleanly: {}", role(), e.getMessage());
      }
      thread.retire();
    }
    afterClose.run();
    afterClose = () -> {};
    rules.clear();
    announce(
        mayBeLive()
            ? new DeviceStatus(why.detail(), why.message() + "; its output may still be on")
            : why);
  }

  private void closeWhenIdle(Device device) {
    Lock lock = sharedUse;
    lock.lock();
    try {
      device.close();
    } finally {
      lock.unlock();
    }
  }

  private void guard(String name, Runnable driverCode) {
    thread.run(errand -> errand.call(this, name, Executors.callable(driverCode)), NEVER);
  }

  private void requireNoObstacle() {
    Optional<String> call = strays.obstacle();
    if (call.isPresent()) {
      String stuck =
          "the driver of the device '%s' is stuck in %s; power-cycle the device or update its bundle"
              .formatted(role(), call.get());
      throw new Fault(Detail.STUCK, role(), stuck);
    }
  }

  private Connection requireOpen(Errand errand) {
    Connection open = connection;
    if (open == null) {
      throw errand.fail(new Fault(status.detail(), role(), status.message()));
    }
    return open;
  }

  private static @Nullable Object invoke(Device device, Method method, Object[] arguments)
      throws ReflectiveOperationException {
    Object answer = method.invoke(device, arguments);
    if (answer == null && method.getReturnType() != void.class) {
      throw new DeviceException("the driver returned nothing");
    }
    // The list may be of the driver's own class. Its frames are not copied.
    return answer instanceof List<?> items ? List.copyOf(items) : answer;
  }

  private static boolean isUndoneBySafeState(Method method) {
    return SafeState.isSource(method.getDeclaringClass());
  }

  private void announce(DeviceStatus next) {
    if (!next.equals(status)) {
      status = next;
      announcer.accept(next);
    }
  }
}
