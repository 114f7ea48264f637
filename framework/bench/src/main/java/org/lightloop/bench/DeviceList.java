package org.lightloop.bench;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.lightloop.api.control.Command;
import org.lightloop.api.control.Request;
import org.lightloop.bench.definition.DeviceDefinition;
import org.lightloop.bench.device.DeviceSlot;

/** {@code device/list}: every device as it is in force now, a run's own bench included. */
final class DeviceList implements Command {
  private final BenchRegistry registry;

  DeviceList(BenchRegistry registry) {
    this.registry = registry;
  }

  @Override
  public String name() {
    return "device/list";
  }

  @Override
  public Object execute(Request request) {
    return registry
        .inUse()
        .flatMap(bench -> bench.devices().all().stream().map(slot -> describe(bench, slot)))
        .toList();
  }

  private static Map<String, Object> describe(Bench bench, DeviceSlot slot) {
    DeviceDefinition definition = slot.definition();
    Map<String, Object> device = new LinkedHashMap<>(Map.of("bench", bench.name()));
    device.putAll(BenchRegistry.describe(slot));
    device.put("settings", definition.settingTexts());
    device.put("deadline_seconds", definition.deadline().toMillis() / 1e3);
    Map<String, Object> limits = new TreeMap<>();
    definition
        .limits()
        .ranges()
        .forEach(
            (quantity, range) ->
                limits.put(quantity, Map.of("min", range.min(), "max", range.max())));
    device.put("limits", limits);
    slot.connection()
        .ifPresent(
            open -> {
              device.put("model", open.identity().model());
              device.put("serial", open.identity().serial());
              device.put("simulated", open.identity().simulated());
              device.put("bundle", open.bundle());
              device.put("version", open.version());
            });
    return device;
  }
}
