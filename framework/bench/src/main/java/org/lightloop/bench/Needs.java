package org.lightloop.bench;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.bench.definition.DeviceDefinition;
import org.lightloop.bench.device.Connection;
import org.lightloop.bench.device.DeviceSet;
import org.lightloop.bench.device.DeviceSlot;
import org.lightloop.bench.device.DeviceStatus.Detail;
import org.lightloop.bench.device.Fault;

/**
 * The devices that one lease has asked for. A need that was never met is the user's mistake; one
 * that was met and no longer is, as after a reconfiguration, is waited for.
 */
final class Needs {
  /** A device that came back as another unit. */
  record Replacement(String role, Identity before, Identity after) {}

  private final String bench;
  private final DeviceSet devices;
  private final Set<String> roles = ConcurrentHashMap.newKeySet();
  private final Map<String, Identity> identities = new ConcurrentHashMap<>();
  private final Set<DeviceNeed> met = ConcurrentHashMap.newKeySet();

  Needs(String bench, DeviceSet devices) {
    this.bench = bench;
    this.devices = devices;
  }

  /** Notes a need and returns its slot, which may be closed. */
  DeviceSlot admit(DeviceNeed need) {
    boolean known = met.contains(need);
    if (!known) {
      requireAllowed(need);
    }
    DeviceSlot slot = slotOf(need.role());
    roles.add(need.role());
    Optional<Connection> open = slot.connection();
    if (open.isPresent() && !need.capability().isInstance(open.get().device())) {
      throw known
          ? new Fault(Detail.BAD_SETTINGS, "", lack(need))
          : new BadInputException(lack(need));
    } else if (open.isPresent() && !known) {
      met.add(need);
      identities.putIfAbsent(need.role(), open.get().identity());
    }
    return slot;
  }

  boolean includes(DeviceSlot slot) {
    return roles.contains(slot.role());
  }

  /** Opens every needed device, and returns one that is no longer the unit it was. */
  Optional<Replacement> prepare(BooleanSupplier cancelled) {
    for (String role : roles) {
      DeviceSlot slot = slotOf(role);
      if (slot.trouble().isPresent()) {
        devices.makeSafe();
      }
      open(slot, cancelled);
      Identity now = slot.connection().orElseThrow().identity();
      Identity before = identities.put(role, now);
      if (before != null && !before.equals(now)) {
        return Optional.of(new Replacement(role, before, now));
      }
    }
    return Optional.empty();
  }

  Identity identityOf(String role) {
    return Objects.requireNonNull(identities.get(role));
  }

  /** Refuses an open device that cannot do what its predecessor was used for. */
  void requireStillMet() {
    for (DeviceNeed need : met) {
      if (devices.find(need.role()).isPresent()) {
        admit(need);
      }
    }
  }

  private void open(DeviceSlot slot, BooleanSupplier cancelled) {
    try {
      devices.open(slot, cancelled);
    } catch (Fault e) {
      if (e.detail() == Detail.BAD_SETTINGS && !identities.containsKey(slot.role())) {
        roles.remove(slot.role());
        throw new BadInputException(e.reason());
      }
      throw e;
    }
  }

  private DeviceSlot slotOf(String role) {
    Optional<DeviceSlot> slot = devices.find(role);
    if (slot.isPresent()) {
      return slot.get();
    }
    String absent = "the bench '%s' has no device in the role '%s'".formatted(bench, role);
    if (roles.contains(role)) {
      throw new Fault(Detail.CLOSED, role, absent);
    }
    List<String> present =
        devices.all().stream()
            .filter(other -> !other.definition().isTable())
            .map(DeviceSlot::role)
            .toList();
    throw new BadInputException(absent + "; its roles are " + String.join(", ", present));
  }

  private static void requireAllowed(DeviceNeed need) {
    Class<?> capability = need.capability();
    if (need.role().equals(DeviceDefinition.TABLE)
        || OpticalTable.class.isAssignableFrom(capability)) {
      throw new BadInputException("only drivers can reach a simulated bench's table");
    } else if (!capability.isInterface() || Device.class.isAssignableFrom(capability)) {
      throw new BadInputException(
          "a device is known only by a capability interface, not as " + capability.getName());
    }
  }

  private String lack(DeviceNeed need) {
    return "the device '%s' of the bench '%s' is not a %s"
        .formatted(need.role(), bench, need.capability().getSimpleName());
  }
}
