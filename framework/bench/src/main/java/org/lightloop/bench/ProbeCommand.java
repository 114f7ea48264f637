package org.lightloop.bench;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Command;
import org.lightloop.api.control.Request;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.bench.definition.DeviceDefinition;
import org.lightloop.bench.device.DeviceSlot;
import org.lightloop.bench.device.Drivers;
import org.lightloop.bench.device.Probe;

/** The command {@code device/probe}. */
final class ProbeCommand implements Command {
  private static final String TABLE = DeviceDefinition.TABLE;

  private final BenchRegistry registry;
  private final Drivers drivers;

  ProbeCommand(BenchRegistry registry, Drivers drivers) {
    this.registry = registry;
    this.drivers = drivers;
  }

  @Override
  public String name() {
    return "device/probe";
  }

  @Override
  public Object execute(Request request) {
    SettingTree settings = request.settings();
    SettingTree driver = SettingTree.parse("driver=" + request.text("driver"));
    DeviceDefinition device =
        define(request.optionalText("role").orElse("probed"), settings.without(TABLE).with(driver));
    Optional<DeviceDefinition> table =
        settings.section(TABLE).values().isEmpty()
            ? Optional.empty()
            : Optional.of(define(TABLE, settings.section(TABLE)));
    if (device.agent().isPresent()) {
      throw new BadInputException("a probe opens a device of this machine; run it on the agent's");
    }
    requireUnused(device);
    return new Probe(drivers).run(device, table);
  }

  private DeviceDefinition define(String role, SettingTree settings) {
    DeviceDefinition written = DeviceDefinition.parse(role, settings);
    return DeviceDefinition.parse(role, settings.with(drivers.resolve(written, "device probe")));
  }

  /** Two conversations with one instrument could take each other's answers. */
  private void requireUnused(DeviceDefinition probed) {
    for (Bench bench : registry.inUse().toList()) {
      for (DeviceSlot slot : bench.devices().all()) {
        boolean isReal = slot.connection().filter(open -> !open.identity().simulated()).isPresent();
        if (isReal && mayBeOneUnit(probed, slot.definition())) {
          throw new BadInputException(
              "the bench '%s' has this device open as '%s'; remove it there before probing it"
                  .formatted(bench.name(), slot.role()));
        }
      }
    }
  }

  /**
   * A driver's first required key says where its unit is. Without one, any of its units may be it.
   */
  private boolean mayBeOneUnit(DeviceDefinition probed, DeviceDefinition open) {
    return open.agent().isEmpty()
        && open.driver().equals(probed.driver())
        && drivers.requiredKeys(probed.driver()).stream()
            .limit(1)
            .allMatch(key -> !Collections.disjoint(items(probed, key), items(open, key)));
  }

  private static List<String> items(DeviceDefinition device, String key) {
    return List.of(device.settingTexts().getOrDefault(key, "").strip().split("\\s*,\\s*"));
  }
}
