package org.lightloop.bench.definition;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.settings.SettingValue;

/** Changes to a bench's keys. */
public final class BenchEdits {
  private BenchEdits() {}

  /** Lays overrides over a bench. A device that gets another driver loses the old one's keys. */
  public static SettingTree overlay(SettingTree bench, SettingTree overrides) {
    SettingTree kept = bench;
    for (String role : overrides.section("devices").children()) {
      String device = "devices." + role;
      Optional<String> driver = overrides.get(device + ".driver").map(SettingValue::text);
      if (driver.isPresent()
          && !driver.equals(bench.get(device + ".driver").map(SettingValue::text))) {
        kept =
            kept.without(
                bench.section(device).children().stream()
                    .filter(key -> !DeviceDefinition.RUNTIME_KEYS.contains(key))
                    .map(key -> device + "." + key)
                    .toArray(String[]::new));
      }
    }
    return kept.with(overrides);
  }

  /** Makes on {@code bench} the change that led from {@code before} to {@code after}. */
  public static SettingTree carryOver(SettingTree bench, SettingTree before, SettingTree after) {
    Map<String, String> old = textsOf(before);
    Map<String, SettingValue> changed = new LinkedHashMap<>(after.values());
    changed.entrySet().removeIf(entry -> entry.getValue().text().equals(old.get(entry.getKey())));
    SettingTree kept =
        bench.without(
            old.keySet().stream().filter(key -> after.get(key).isEmpty()).toArray(String[]::new));
    for (String role : before.with(after).section("devices").children()) {
      String device = "devices." + role;
      String driver = device + ".driver";
      boolean edited = !textsOf(before.section(device)).equals(textsOf(after.section(device)));
      if (edited && !Objects.equals(textsOf(bench).get(driver), textsOf(after).get(driver))) {
        // Keys of different drivers do not mix, so the whole device is replaced or removed.
        kept = kept.without(device);
        changed.putAll(nested(device, after.section(device)).values());
      }
    }
    return kept.with(SettingTree.of(changed));
  }

  /** The same values, with {@code section} before each key. */
  public static SettingTree nested(String section, SettingTree tree) {
    Map<String, SettingValue> values = new LinkedHashMap<>();
    tree.values().forEach((key, value) -> values.put(section + "." + key, value));
    return SettingTree.of(values);
  }

  public static Map<String, String> textsOf(SettingTree tree) {
    Map<String, String> texts = new LinkedHashMap<>();
    tree.values().forEach((key, value) -> texts.put(key, value.text()));
    return texts;
  }
}
