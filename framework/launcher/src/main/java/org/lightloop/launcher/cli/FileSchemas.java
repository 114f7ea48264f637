package org.lightloop.launcher.cli;

import static org.lightloop.launcher.cli.SettingSchemas.keysOf;
import static org.lightloop.launcher.cli.SettingSchemas.words;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The JSON Schemas of experiment and bench files, in draft 7, which editors know best.
 *
 * @param plugins the reply to {@code plugin/list}
 * @param experimentKeys the reply to {@code keys/experiment}
 * @param benchKeys the reply to {@code keys/bench}
 */
record FileSchemas(List<?> plugins, List<?> experimentKeys, Fields benchKeys) {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  ObjectNode experiment() {
    ObjectNode schema = SettingSchemas.of(experimentKeys);
    ObjectNode keys = keysOf(schema);
    for (String kind : List.of("application", "model", "strategy")) {
      keys.set(kind, selection(kind));
    }
    ObjectNode calibrations = SettingSchemas.section();
    settingsOf("calibrator").forEach(keysOf(calibrations)::set);
    keys.set(
        "calibration",
        calibrations.put("description", "What each kind of calibration must have been made with."));
    // These keys override those of a bench, which has the rest.
    ObjectNode bench = benchWith(device());
    keysOf(bench).setAll(keysOf(SettingSchemas.of(benchKeys.list("in_experiment"))));
    keys.set(
        "bench",
        bench.put("description", "A bench's file or name, and keys that override its own."));
    return document("Lightloop experiment", schema, List.of("application", "model"));
  }

  ObjectNode bench() {
    ObjectNode device = device();
    device.set("required", words(List.of("driver")));
    return document("Lightloop bench", benchWith(device), List.of("name"));
  }

  private static ObjectNode document(String title, ObjectNode schema, List<String> required) {
    ObjectNode version = keysOf(schema).withObjectProperty("version");
    version.set("maximum", version.get("default"));
    ObjectNode document =
        JSON.objectNode()
            .put("$schema", "http://json-schema.org/draft-07/schema#")
            .put("title", title);
    document.set("required", words(required));
    return document.setAll(schema);
  }

  /** A section whose {@code name} selects a plug-in, which takes the other keys. */
  private ObjectNode selection(String kind) {
    Map<String, ObjectNode> choices = settingsOf(kind);
    ObjectNode section = JSON.objectNode().put("type", "object");
    section.set("required", words(List.of("name")));
    keysOf(section)
        .putObject("name")
        .put("description", "Selects the " + kind + ".")
        .set("enum", words(choices.keySet()));
    dependOn("name", choices, section);
    return section;
  }

  private ObjectNode benchWith(ObjectNode device) {
    ObjectNode bench = SettingSchemas.of(benchKeys.list("header"));
    keysOf(bench).withObjectProperty("name").put("pattern", namePattern());
    ObjectNode devices =
        keysOf(bench).putObject("devices").put("description", "The devices, by role.");
    devices.set("type", words(List.of("object", "null")));
    devices.putObject("propertyNames").put("pattern", namePattern());
    devices.set("additionalProperties", device);
    return bench;
  }

  private ObjectNode device() {
    ObjectNode device = SettingSchemas.of(benchKeys.list("device"));
    device.remove("additionalProperties");
    keysOf(device).withObjectProperty("agent").put("pattern", namePattern());
    ObjectNode limits =
        SettingSchemas.section().put("description", "The range allowed for each quantity.");
    limits.set("type", words(List.of("object", "null")));
    for (Object quantity : benchKeys.list("quantities")) {
      keysOf(limits).set(String.valueOf(quantity), SettingSchemas.of(benchKeys.list("limit")));
    }
    keysOf(device).set("limits", limits);
    Map<String, ObjectNode> drivers = settingsOf("driver");
    dependOn("driver", drivers, device);
    // An agent may have drivers that the controller lacks.
    device.putObject("if").set("required", words(List.of("agent")));
    keysOf(device.putObject("else")).putObject("driver").set("enum", words(drivers.keySet()));
    return device;
  }

  /** Lets the value of {@code key} say which keys the section has beside its own. */
  private static void dependOn(String key, Map<String, ObjectNode> choices, ObjectNode section) {
    choices.forEach(
        (name, settings) -> {
          ObjectNode rule = section.withArrayProperty("allOf").addObject();
          ObjectNode condition = rule.putObject("if");
          condition.set("required", words(List.of(key)));
          keysOf(condition).putObject(key).put("const", name);
          keysOf(section).fieldNames().forEachRemaining(own -> keysOf(settings).put(own, true));
          rule.set("then", settings);
        });
  }

  private Map<String, ObjectNode> settingsOf(String kind) {
    Map<String, ObjectNode> schemas = new TreeMap<>();
    plugins.stream()
        .map(Fields::of)
        .filter(plugin -> plugin.text("kind").equals(kind))
        .forEach(
            plugin -> schemas.put(plugin.text("name"), SettingSchemas.of(plugin.list("settings"))));
    return schemas;
  }

  private String namePattern() {
    return "^" + benchKeys.text("name_pattern") + "$";
  }
}
