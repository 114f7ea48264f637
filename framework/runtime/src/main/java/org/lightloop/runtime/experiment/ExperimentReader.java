package org.lightloop.runtime.experiment;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Plugin;
import org.lightloop.api.host.Benches;
import org.lightloop.api.host.SettingFiles;
import org.lightloop.api.settings.SettingKey;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.settings.SettingValue;
import org.lightloop.runtime.plugin.Plugins;

/** Turns a user's file and overrides into an experiment that means the same anywhere. */
public final class ExperimentReader {
  private final SettingFiles files;
  private final Benches benches;
  private final Plugins plugins;

  public ExperimentReader(SettingFiles files, Benches benches, Plugins plugins) {
    this.files = files;
    this.benches = benches;
    this.plugins = plugins;
  }

  /**
   * Checks every key, fills in defaults and makes paths absolute.
   *
   * @param notices is told of keys that were dropped with a replaced plug-in
   */
  public Experiment read(Path file, SettingTree overrides, Consumer<String> notices) {
    SettingTree written = files.read(file);
    Experiment.requireReadable(written);
    for (String section : Experiment.PLUGIN_SECTIONS) {
      written = withoutReplacedKeys(written, overrides, section, notices);
    }
    SettingTree tree = written.with(overrides);
    requireKnownSections(tree);
    Experiment asked = Experiment.of(tree);

    Map<String, SettingValue> resolved =
        new LinkedHashMap<>(Experiment.commonKeys(tree).resolved(CommonSettings.class).values());
    for (String section : Experiment.PLUGIN_SECTIONS) {
      if (tree.children().contains(section)) {
        Selection selection = Selection.of(tree, section);
        Plugin<?> plugin = plugin(section, selection.name());
        selection.settingsFor(plugin);
        resolved.put(section + ".name", tree.values().get(section + ".name"));
        nest(section, selection.settings().resolved(plugin.settingsType()), resolved);
      }
    }
    for (String kind : tree.section("calibration").children()) {
      asked.calibration(kind).settingsFor(plugins.calibrator(kind));
    }
    nest("calibration", tree.section("calibration"), resolved);
    if (tree.children().contains("bench")) {
      nest("bench", benches.resolve(asked.bench()), resolved);
    }
    return Experiment.of(SettingTree.of(resolved));
  }

  /** Offers the plug-ins' sections too as the nearest key, and refuses {@code model: s2nn}. */
  private static void requireKnownSections(SettingTree tree) {
    List<String> known = new ArrayList<>(List.of("bench.file", "bench.name", "bench.seed"));
    SettingKey.allOf(CommonSettings.class).forEach(key -> known.add(key.key()));
    Experiment.PLUGIN_SECTIONS.forEach(section -> known.add(section + ".name"));
    tree.values()
        .forEach(
            (key, value) -> {
              if (key.equals("bench") || Experiment.PLUGIN_SECTIONS.contains(key)) {
                throw new BadInputException(
                    "%s: '%s' is a section; write '%s.%s'"
                        .formatted(
                            value.origin(), key, key, key.equals("bench") ? "file" : "name"));
              } else if (key.matches("(application|model|strategy|bench|calibration)\\..+")
                  && !isMisspeltName(tree, key)) {
                known.add(key);
              }
            });
    tree.requireKnown(known);
  }

  private static boolean isMisspeltName(SettingTree tree, String key) {
    String section = key.substring(0, key.indexOf('.'));
    return Experiment.PLUGIN_SECTIONS.contains(section)
        && tree.get(section + ".name").isEmpty()
        && key.substring(section.length() + 1).matches("(?i)[name]{3,5}s?");
  }

  private SettingTree withoutReplacedKeys(
      SettingTree written, SettingTree overrides, String section, Consumer<String> notices) {
    Optional<String> before = written.get(section + ".name").map(SettingValue::text);
    Optional<String> after = overrides.get(section + ".name").map(SettingValue::text);
    if (before.isEmpty() || after.isEmpty() || before.equals(after)) {
      return written;
    }
    List<String> known =
        SettingKey.allOf(plugin(section, after.get()).settingsType()).stream()
            .map(SettingKey::key)
            .toList();
    List<String> dropped =
        written.section(section).without("name").values().keySet().stream()
            .filter(key -> !known.contains(key))
            .map(key -> section + "." + key)
            .toList();
    if (!dropped.isEmpty()) {
      notices.accept(
          "ignoring %s: written for '%s', unknown to '%s'"
              .formatted(String.join(", ", dropped), before.get(), after.get()));
    }
    return written.without(dropped.toArray(String[]::new));
  }

  private Plugin<?> plugin(String section, String name) {
    return switch (section) {
      case "application" -> plugins.application(name);
      case "model" -> plugins.model(name);
      default -> plugins.strategy(name);
    };
  }

  private static void nest(String section, SettingTree keys, Map<String, SettingValue> into) {
    keys.values().forEach((key, value) -> into.put(section + "." + key, value));
  }
}
