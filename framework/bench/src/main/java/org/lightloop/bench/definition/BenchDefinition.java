package org.lightloop.bench.definition;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.Setting;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.settings.SettingValue;

/**
 * A bench file, checked as far as can be without its drivers.
 *
 * @param devices by role, the table first
 */
public record BenchDefinition(String name, long seed, Map<String, DeviceDefinition> devices) {
  private static final int VERSION = 1;

  /** The keys beside {@code devices}. */
  public record Header(
      @Setting(doc = "The version of the file's format.", byDefault = "1", min = 1) int version,
      @Setting(doc = "It names the bench.") String name,
      @Setting(doc = "Seeds a simulated bench's errors.", byDefault = "1") long seed) {}

  public static BenchDefinition empty(String name) {
    return new BenchDefinition(name, 0, Map.of());
  }

  public static BenchDefinition parse(SettingTree tree) {
    SettingTree version = tree.without(otherThan("version", tree));
    if (version.with(SettingTree.parse("name=any")).bind(Header.class).version > VERSION) {
      throw new BadInputException(
          "%s: this bench file is for a newer Lightloop; this one reads version %d"
              .formatted(tree.get("version").orElseThrow().origin(), VERSION));
    }
    tree.without("devices").requireKnown(List.of("version", "name", "seed", "devices"));
    Header header = tree.without("devices").bind(Header.class);
    Names.require(header.name, tree.get("name").orElseThrow().origin(), "a bench");
    tree.get("devices").filter(value -> !value.text().isEmpty()).ifPresent(BenchDefinition::refuse);
    SettingTree section = tree.section("devices");
    Map<String, DeviceDefinition> devices = new LinkedHashMap<>();
    section.children().stream()
        .sorted(Comparator.comparing(role -> !role.equals(DeviceDefinition.TABLE)))
        .forEach(
            role -> {
              section.get(role).ifPresent(BenchDefinition::refuse);
              devices.put(role, DeviceDefinition.parse(role, section.section(role)));
            });
    return new BenchDefinition(header.name, header.seed, Collections.unmodifiableMap(devices));
  }

  /**
   * This bench, held within another's limits. A limit follows its role, and also its device into
   * any other role.
   */
  public BenchDefinition within(BenchDefinition other) {
    Map<String, DeviceDefinition> limited = new LinkedHashMap<>(devices);
    for (DeviceDefinition guard : other.devices.values()) {
      limited.replaceAll(
          (role, device) ->
              role.equals(guard.role()) || (device.opensLike(guard) && !other.keeps(device))
                  ? device.within(guard.limits())
                  : device);
    }
    return new BenchDefinition(name, seed, Collections.unmodifiableMap(limited));
  }

  private boolean keeps(DeviceDefinition device) {
    DeviceDefinition own = devices.get(device.role());
    return own != null && own.opensLike(device);
  }

  private static String[] otherThan(String key, SettingTree tree) {
    return tree.children().stream().filter(child -> !child.equals(key)).toArray(String[]::new);
  }

  private static void refuse(SettingValue value) {
    throw new BadInputException(
        value.origin() + ": under 'devices', write each device as ROLE: {driver: NAME}");
  }
}
