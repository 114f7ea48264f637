package org.lightloop.bench;

import java.util.Optional;
import java.util.function.Function;
import org.lightloop.api.device.Capability;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.Measurement;
import org.lightloop.bench.definition.DeviceDefinition;
import org.lightloop.bench.device.DeviceSet;
import org.lightloop.bench.device.DeviceSlot;
import org.lightloop.bench.device.DeviceStatus.Detail;
import org.lightloop.bench.device.Errand;
import org.lightloop.bench.device.Fault;
import org.lightloop.bench.device.Proxies;
import org.lightloop.bench.preview.Glimpse;

/** The bench as a rig sees it. What it hands out is useless once the attempt has ended. */
final class Attempt implements Devices {
  private final Measurement measurement;
  private final Errand errand;
  private final Needs needs;
  private final DeviceSet devices;
  private final Optional<Glimpse> glimpse;

  Attempt(
      Measurement measurement,
      Errand errand,
      Needs needs,
      DeviceSet devices,
      Optional<Glimpse> glimpse) {
    this.measurement = measurement;
    this.errand = errand;
    this.needs = needs;
    this.devices = devices;
    this.glimpse = glimpse;
  }

  <T> T run(Function<Devices, T> work) {
    // Patterns and positions come back before the light does.
    replay(false);
    replay(true);
    T result = work.apply(this);
    for (DeviceSlot slot : devices.all()) {
      if (needs.includes(slot)) {
        slot.confirm(errand);
      }
    }
    return result;
  }

  @Override
  public Measurement measurement() {
    return measurement;
  }

  @Override
  public <C extends Capability> C get(String role, Class<C> capability) {
    DeviceSlot slot = needs.admit(new DeviceNeed(role, capability));
    if (!slot.isOpen()) {
      throw errand.fail(new Fault(Detail.CANCELLED, role, "the device '" + role + "' was closed"));
    }
    return Proxies.of(
        capability,
        (_, method, arguments) -> {
          Object answer = slot.call(errand, method, arguments);
          if (glimpse.isPresent()) {
            glimpse.get().note(role, method, arguments, answer);
          }
          return answer;
        });
  }

  @Override
  public boolean has(String role) {
    return !role.equals(DeviceDefinition.TABLE) && devices.find(role).isPresent();
  }

  private void replay(boolean sources) {
    for (DeviceSlot slot : devices.all()) {
      if (slot.needsReplay() && slot.isSource() == sources) {
        slot.replay(errand);
      }
    }
  }
}
