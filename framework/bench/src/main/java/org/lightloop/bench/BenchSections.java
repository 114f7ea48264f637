package org.lightloop.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.lightloop.api.BadInputException;
import org.lightloop.api.host.SettingFiles;
import org.lightloop.api.settings.Setting;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.settings.SettingValue;
import org.lightloop.bench.definition.BenchDefinition;
import org.lightloop.bench.definition.BenchEdits;
import org.lightloop.bench.definition.DeviceDefinition;
import org.lightloop.bench.device.Drivers;

/** Checks bench files and an experiment's {@code bench} section, without touching a device. */
final class BenchSections {
  record Source(@Setting(doc = "It names the bench file.") Path file) {}

  private final SettingFiles files;
  private final Drivers drivers;

  BenchSections(SettingFiles files, Drivers drivers) {
    this.files = files;
    this.drivers = drivers;
  }

  SettingTree resolve(SettingTree section, Map<String, BenchPlan> configured) {
    if (section.get("file").isPresent()) {
      SettingTree overrides = section.without("file");
      Path file =
          section.without(overrides.children().toArray(String[]::new)).bind(Source.class).file;
      return complete(BenchEdits.overlay(read(file), overrides));
    }
    SettingValue name = section.get("name").orElseThrow(() -> unnamed(section));
    Optional<BenchPlan> plan = Optional.ofNullable(configured.get(name.text()));
    Optional<SettingTree> base = plan.flatMap(BenchPlan::configured);
    Optional<SettingValue> overridden = section.get(BenchPlan.OVERRIDES);
    if (overridden.isPresent()) {
      SettingTree own = section.without(BenchPlan.OVERRIDES);
      return marked(complete(plan.map(p -> p.current(section)).orElse(own)), overridden.get());
    } else if (section.get("version").isPresent() || (base.isEmpty() && hasDevices(section))) {
      return complete(section);
    } else if (base.isEmpty()) {
      throw new BadInputException(
          "%s: no bench named '%s' is configured%s; give its file as '%s'"
              .formatted(
                  name.origin(),
                  name.text(),
                  configured.isEmpty()
                      ? ""
                      : " (there is " + String.join(", ", configured.keySet()) + ")",
                  section.fullKey("file")));
    }
    String keys = String.join(",", section.values().keySet());
    return marked(
        complete(BenchEdits.overlay(base.get(), section)),
        new SettingValue(keys, name.origin(), name.folder()));
  }

  SettingTree read(Path file) {
    SettingTree bench = files.read(file);
    if (bench.get("name").isEmpty() && bench.get("version").isEmpty() && !hasDevices(bench)) {
      throw new BadInputException(file + " is not a bench file: it has no 'name' and no 'devices'");
    }
    return bench;
  }

  /** The whole definition, with every default filled in. */
  SettingTree complete(SettingTree bench) {
    return complete(bench, _ -> true);
  }

  /** The same, but only the chosen roles need their drivers installed. */
  SettingTree complete(SettingTree bench, Predicate<String> checked) {
    BenchDefinition definition = BenchDefinition.parse(bench);
    SettingTree whole =
        SettingTree.parse(
                List.of("version=1", "name=", "seed=" + definition.seed()), "default", Path.of(""))
            .with(bench.without("devices"));
    for (DeviceDefinition device : definition.devices().values()) {
      SettingTree given = bench.section("devices").section(device.role());
      // An agent checks its own devices: their drivers need not be installed here.
      if (device.agent().isEmpty() && checked.test(device.role())) {
        given = given.with(drivers.resolve(device, given.get("driver").orElseThrow().origin()));
      }
      whole = whole.with(BenchEdits.nested("devices." + device.role(), given));
    }
    return whole;
  }

  private static SettingTree marked(SettingTree definition, SettingValue overridden) {
    return definition.with(SettingTree.of(Map.of(BenchPlan.OVERRIDES, overridden)));
  }

  private static boolean hasDevices(SettingTree section) {
    return section.children().contains("devices");
  }

  private static BadInputException unnamed(SettingTree section) {
    section.without("devices").requireKnown(List.of("file", "name", "seed", "version"));
    return new BadInputException(
        "the bench needs '%s' (a bench file) or '%s' (a configured bench)"
            .formatted(section.fullKey("file"), section.fullKey("name")));
  }
}
