package org.lightloop.bench.device;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.lightloop.bench.definition.BenchDefinition;
import org.lightloop.bench.definition.DeviceDefinition;
import org.lightloop.bench.device.DeviceStatus.Detail;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The devices of one bench, and the order among them. One thread at a time works on it. */
public final class DeviceSet {
  private static final Logger LOG = LoggerFactory.getLogger(DeviceSet.class);

  private final Connector connector;
  private final DriverThread thread;
  private final BiConsumer<String, Optional<DeviceStatus>> announcer;
  // A role that is removed and put back keeps its lasting state and its hung threads.
  private final Map<String, DeviceSlot> everKnown = new HashMap<>();
  private volatile Map<String, DeviceSlot> slots = Map.of();
  private BenchDefinition definition;

  /** The announcer gets each role's new status, or none when the role is removed. */
  public DeviceSet(
      String bench, Connector connector, BiConsumer<String, Optional<DeviceStatus>> announcer) {
    this.connector = connector;
    this.announcer = announcer;
    thread = new DriverThread("bench-" + bench);
    definition = BenchDefinition.empty(bench);
  }

  public DriverThread thread() {
    return thread;
  }

  /** A snapshot that any thread may read, the table first. */
  public Collection<DeviceSlot> all() {
    return slots.values();
  }

  public Optional<DeviceSlot> find(String role) {
    return Optional.ofNullable(slots.get(role));
  }

  /** Closes what {@code next} removes or changes. Opens nothing. */
  public void follow(BenchDefinition next) {
    if (next == definition) {
      return;
    }
    boolean allChange =
        next.seed() != definition.seed()
            || next.devices().containsKey(DeviceDefinition.TABLE)
                != slots.containsKey(DeviceDefinition.TABLE);
    close(
        slot -> allChange || !canStayOpen(slot, next.devices().get(slot.role())),
        slot -> closed(slot, "was closed for a change of the bench"));
    Map<String, DeviceSlot> renewed = new LinkedHashMap<>();
    next.devices().forEach((role, device) -> renewed.put(role, slotFor(device)));
    slots.keySet().stream()
        .filter(role -> !renewed.containsKey(role))
        .forEach(role -> announcer.accept(role, Optional.empty()));
    slots = Collections.unmodifiableMap(renewed);
    definition = next;
  }

  /**
   * Opens a device, and before it the table.
   *
   * @throws Fault if it stays closed
   */
  public void open(DeviceSlot slot, BooleanSupplier cancelled) {
    if (slot.isOpen()) {
      return;
    }
    Optional<DeviceSlot> table = find(DeviceDefinition.TABLE).filter(other -> other != slot);
    try {
      table.ifPresent(optics -> open(optics, cancelled));
    } catch (Fault e) {
      String reason = "the device '" + slot.role() + "' waits for the table";
      slot.close(new DeviceStatus(Detail.TABLE_OFFLINE, reason));
      throw e;
    }
    Optional<TablePass> pass = table.map(TablePass::new);
    slot.open(
        connector,
        new Surroundings(
            definition.name(),
            slot.role(),
            definition.seed(),
            pass.map(TablePass::optics),
            () -> pass.ifPresent(TablePass::revoke)),
        cancelled);
  }

  /** Opens what can be opened; the status of each other device says why not. */
  public void tryOpen(Predicate<DeviceSlot> chosen, BooleanSupplier cancelled) {
    for (DeviceSlot slot : all()) {
      try {
        if (chosen.test(slot) && !cancelled.getAsBoolean()) {
          open(slot, cancelled);
        }
      } catch (Fault e) {
        LOG.debug("Bench {}: {}", definition.name(), e.reason());
      }
    }
  }

  /** Makes every device safe, sources first, and closes those that can no longer be trusted. */
  public void makeSafe() {
    all().stream()
        .sorted(
            Comparator.comparing((DeviceSlot slot) -> !slot.isSource())
                .thenComparing(slot -> slot.trouble().isPresent()))
        .toList()
        .forEach(this::makeSafe);
  }

  /** Closes the chosen devices of a bench made safe. With the table go all that look at it. */
  public void close(Predicate<DeviceSlot> chosen, Function<DeviceSlot, DeviceStatus> why) {
    boolean withTable = find(DeviceDefinition.TABLE).filter(chosen).isPresent();
    List<DeviceSlot> closing =
        all().stream().filter(slot -> (withTable && slot.isOpen()) || chosen.test(slot)).toList();
    if (!closing.isEmpty()) {
      makeSafe();
      closing.reversed().forEach(slot -> slot.close(why.apply(slot)));
    }
  }

  /** Drops every device's lasting state, which belongs to one lease. */
  public void forgetState() {
    everKnown.values().forEach(DeviceSlot::forgetState);
  }

  public static DeviceStatus closed(DeviceSlot slot, String how) {
    return new DeviceStatus(Detail.CLOSED, "the device '" + slot.role() + "' " + how);
  }

  private void makeSafe(DeviceSlot slot) {
    slot.makeSafe();
    Optional<Fault> trouble = slot.trouble();
    if (trouble.isPresent()) {
      if (slot.definition().isTable()) {
        all().stream()
            .filter(other -> other != slot)
            .forEach(other -> other.close(closed(other, "was closed with the table")));
      }
      slot.close(trouble.get().status());
    }
    // Opening ends in the safe state, and is the only way left to turn a hung source off.
    if (slot.mayBeLive() && !slot.isOpen()) {
      tryOpen(other -> other == slot, () -> false);
    }
  }

  private static boolean canStayOpen(DeviceSlot slot, @Nullable DeviceDefinition next) {
    // New limits go through the safe state and the replay, which checks the values again.
    return next != null
        && next.opensLike(slot.definition())
        && next.limits().equals(slot.definition().limits());
  }

  private DeviceSlot slotFor(DeviceDefinition device) {
    String role = device.role();
    DeviceSlot slot =
        everKnown.computeIfAbsent(
            role,
            _ ->
                new DeviceSlot(
                    device, thread, status -> announcer.accept(role, Optional.of(status))));
    if (!slots.containsKey(role)) {
      announcer.accept(role, Optional.of(slot.status()));
    }
    slot.redefine(device);
    return slot;
  }
}
