package org.lightloop.console.live;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A page in Prometheus's text format, version 0.0.4. */
final class Exposition {
  private final Map<String, StringBuilder> families = new LinkedHashMap<>();

  /** The samples of one metric, which the format wants in one place. */
  @FunctionalInterface
  interface Family {
    /** Leaves out a value that is no number. The {@code labels} are names and values in turn. */
    void add(@Nullable Object value, @Nullable Object... labels);
  }

  /** A name that ends in {@code _total} is a counter, and any other a gauge. */
  Family family(String name, String help) {
    String type = name.endsWith("_total") ? "counter" : "gauge";
    StringBuilder text =
        new StringBuilder("# HELP %s %s\n# TYPE %1$s %s\n".formatted(name, help, type));
    families.put(name, text);
    return (value, labels) -> {
      if (value instanceof Number number) {
        text.append(name).append(braced(labels)).append(' ').append(number).append('\n');
      }
    };
  }

  @Override
  public String toString() {
    return String.join("", families.values());
  }

  private static String braced(@Nullable Object[] labels) {
    StringJoiner pairs = new StringJoiner(",", "{", "}").setEmptyValue("");
    for (int i = 0; i < labels.length; i += 2) {
      String value = Objects.toString(labels[i + 1], "");
      pairs.add(
          labels[i]
              + "=\""
              + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n")
              + '"');
    }
    return pairs.toString();
  }
}
