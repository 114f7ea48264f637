package org.lightloop.sweep;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object. What is absent reads as empty, and an absent number as NaN. */
record Fields(Map<?, ?> values) {
  static Fields of(@Nullable Object value) {
    return new Fields(value instanceof Map<?, ?> map ? map : Map.of());
  }

  static List<Fields> all(@Nullable Object list) {
    return list instanceof List<?> items ? items.stream().map(Fields::of).toList() : List.of();
  }

  boolean has(String name) {
    return values.get(name) != null;
  }

  List<String> names() {
    return values.keySet().stream().map(String::valueOf).toList();
  }

  String text(String name) {
    return has(name) ? String.valueOf(values.get(name)) : "";
  }

  double number(String name) {
    return values.get(name) instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  Fields object(String name) {
    return of(values.get(name));
  }

  List<Fields> objects(String name) {
    return all(values.get(name));
  }
}
