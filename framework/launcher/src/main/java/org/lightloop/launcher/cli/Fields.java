package org.lightloop.launcher.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A JSON object from the controller. Absent and mistyped fields read as empty. */
record Fields(Map<?, ?> values) {
  private static final ObjectMapper JSON = new ObjectMapper();

  static Fields of(@Nullable Object value) {
    return new Fields(value instanceof Map<?, ?> map ? map : Map.of());
  }

  static Fields parse(byte[] json) {
    try {
      return of(JSON.readValue(json, Object.class));
    } catch (IOException notJson) {
      return of(null);
    }
  }

  boolean has(String name) {
    return values.get(name) != null;
  }

  String text(String name) {
    return Objects.toString(values.get(name), "");
  }

  double number(String name) {
    return values.get(name) instanceof Number number ? number.doubleValue() : 0;
  }

  boolean flag(String name) {
    return Boolean.TRUE.equals(values.get(name));
  }

  Fields object(String name) {
    return of(values.get(name));
  }

  List<?> list(String name) {
    return values.get(name) instanceof List<?> list ? list : List.of();
  }

  List<String> names() {
    return values.keySet().stream().map(String::valueOf).toList();
  }
}
