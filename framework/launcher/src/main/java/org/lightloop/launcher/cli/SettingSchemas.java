package org.lightloop.launcher.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** JSON Schema for settings, as {@code plugin/list} describes them. */
final class SettingSchemas {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
  private static final String NUMBER = "[-+]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)?";

  /** Numbers that Lightloop reads, and that some versions of YAML take for text. */
  private static final String NUMBER_AS_TEXT = "^[-+]?(?=.*[_eE])[0-9_.]+([eE][-+]?[0-9]+)?$";

  private SettingSchemas() {}

  /** A section that has no other keys than its {@code properties}. */
  static ObjectNode section() {
    ObjectNode section = JSON.objectNode().put("type", "object").put("additionalProperties", false);
    section.putObject("properties");
    return section;
  }

  /** None of the keys is required, since {@code --set} can supply any of them. */
  static ObjectNode of(List<?> settings) {
    ObjectNode top = section();
    Map<String, ObjectNode> sections = new HashMap<>(Map.of("", top));
    for (Object entry : settings) {
      Fields setting = Fields.of(entry);
      String key = setting.text("key");
      ObjectNode schema = setting.text("type").equals("section") ? section() : value(setting);
      schema.put(
          "description", setting.text("doc") + (setting.flag("required") ? " Required." : ""));
      sections.put(key + ".", schema);
      int name = key.lastIndexOf('.') + 1;
      keysOf(Objects.requireNonNull(sections.get(key.substring(0, name))))
          .set(key.substring(name), schema);
    }
    return top;
  }

  static ObjectNode keysOf(ObjectNode section) {
    return section.withObjectProperty("properties");
  }

  static ArrayNode words(Collection<?> words) {
    ArrayNode array = JSON.arrayNode();
    words.forEach(word -> array.add(String.valueOf(word)));
    return array;
  }

  private static ObjectNode value(Fields setting) {
    ObjectNode schema = single(setting);
    boolean optional = !setting.flag("required") && !setting.has("default");
    if (setting.flag("list")) {
      // A list may also be one item, text with commas, or nothing.
      ObjectNode item = schema;
      schema = JSON.objectNode();
      ArrayNode forms = schema.putArray("anyOf");
      forms.addObject().put("type", "array").set("items", item);
      forms.add(item);
      forms.addObject().put("pattern", ",|^\\[|^$").set("type", words(List.of("string", "null")));
    } else if (optional || setting.text("type").equals("text")) {
      schema
          .withArrayProperty(schema.has("enum") ? "enum" : "type")
          .add(schema.has("enum") ? null : "null");
    }
    if (setting.has("default")) {
      schema.set("default", byDefault(setting));
    }
    return schema;
  }

  private static ObjectNode single(Fields setting) {
    ObjectNode schema = JSON.objectNode();
    String type = setting.text("type");
    switch (type) {
      case "boolean" ->
          schema
              .putArray("enum")
              .add(true)
              .add(false)
              .addAll(words(List.of("yes", "no", "on", "off")));
      case "choice" -> schema.set("enum", words(setting.list("choices")));
      case "integer", "number" -> {
        schema.put("pattern", NUMBER_AS_TEXT).set("type", words(List.of(type, "string")));
        if (setting.has("min")) {
          schema.put("minimum", setting.number("min"));
        }
        if (setting.has("max")) {
          schema.put("maximum", setting.number("max"));
        }
      }
      case "length" -> withUnit(schema, "nm|[uµμ]m|mm|cm|m");
      case "duration" -> withUnit(schema, "us|ms|s|min|h");
      // Lightloop reads every value as text, so a serial number needs no quotes.
      default -> schema.set("type", words(List.of("string", "number", "boolean")));
    }
    return schema;
  }

  private static void withUnit(ObjectNode schema, String units) {
    schema.put("pattern", "^" + NUMBER + " *(" + units + ")$").putArray("type").add("string");
  }

  private static JsonNode byDefault(Fields setting) {
    String text = setting.text("default");
    if (!setting.flag("list")) {
      return typed(text, setting);
    }
    ArrayNode items = JSON.arrayNode();
    Stream.of(text.split("[\\[\\],]"))
        .filter(item -> !item.isBlank())
        .forEach(item -> items.add(typed(item.strip(), setting)));
    return items;
  }

  private static JsonNode typed(String text, Fields setting) {
    String type = setting.text("type");
    if (type.matches("integer|number") && text.matches(NUMBER)) {
      return JSON.numberNode(new BigDecimal(text));
    }
    return type.equals("boolean") && text.matches("true|false")
        ? JSON.booleanNode(text.equals("true"))
        : JSON.textNode(text);
  }
}
