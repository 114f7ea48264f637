package org.lightloop.api.settings;

import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Describes a settings record as plain data, which keeps none of a bundle's classes alive. */
public final class SettingHelp {
  private static final Map<Type, String> TYPE_NAMES =
      Map.ofEntries(
          Map.entry(boolean.class, "boolean"),
          Map.entry(Boolean.class, "boolean"),
          Map.entry(int.class, "integer"),
          Map.entry(Integer.class, "integer"),
          Map.entry(long.class, "integer"),
          Map.entry(Long.class, "integer"),
          Map.entry(double.class, "number"),
          Map.entry(Double.class, "number"),
          Map.entry(String.class, "text"),
          Map.entry(Path.class, "path"),
          Map.entry(Length.class, "length"),
          Map.entry(Duration.class, "duration"));

  private SettingHelp() {}

  /**
   * One JSON object for each key, and for each section before its keys. All have {@code key},
   * {@code type} and {@code doc}. A key adds {@code list} and {@code required}, and where it has
   * them {@code default}, {@code min}, {@code max} and {@code choices}.
   *
   * @throws IllegalArgumentException if a component lacks {@link Setting}, or has a type that no
   *     setting can have
   */
  public static List<Map<String, Object>> of(Class<? extends Record> type) {
    List<Map<String, Object>> entries = new ArrayList<>();
    Map<String, String> defaults = new HashMap<>();
    for (SettingKey key : SettingKey.allOf(type)) {
      key.byDefault().ifPresent(text -> defaults.put(key.key(), text));
    }
    addAll(type, "", defaults, entries);
    return entries;
  }

  private static void addAll(
      Class<?> type, String prefix, Map<String, String> defaults, List<Map<String, Object>> into) {
    for (RecordComponent component : type.getRecordComponents()) {
      if (SettingKey.isSection(component) && SettingKey.declaration(component).inline()) {
        addAll(component.getType(), prefix, defaults, into);
        continue;
      }
      String key = prefix + SettingKey.nameOf(component);
      Map<String, Object> entry = new LinkedHashMap<>();
      into.add(entry);
      entry.put("key", key);
      entry.put("doc", SettingKey.declaration(component).doc());
      if (SettingKey.isSection(component)) {
        entry.put("type", "section");
        addAll(component.getType(), key + ".", defaults, into);
      } else {
        describeValue(component, defaults.get(key), entry);
      }
    }
  }

  private static void describeValue(
      RecordComponent component, @Nullable String byDefault, Map<String, Object> entry) {
    Type declared = component.getGenericType();
    boolean optional = RecordBinding.isOf(declared, Optional.class);
    Type given = optional ? RecordBinding.item(declared) : declared;
    boolean list = RecordBinding.isOf(given, List.class);
    Type single = list ? RecordBinding.item(given) : given;
    if (single instanceof Class<?> choices && choices.isEnum()) {
      entry.put("type", "choice");
      entry.put("choices", RecordBinding.spellings(choices.getEnumConstants()));
    } else if (TYPE_NAMES.containsKey(single)) {
      entry.put("type", TYPE_NAMES.get(single));
    } else {
      throw new IllegalArgumentException(
          "the setting '%s' is a %s; a setting is a boolean, int, long, double, String, enum, Path, Length or Duration, a List or Optional of those, or a record of settings"
              .formatted(entry.get("key"), declared.getTypeName()));
    }
    entry.put("list", list);
    entry.put("required", byDefault == null && !optional);
    if (byDefault != null) {
      entry.put("default", byDefault);
    }
    Setting setting = SettingKey.declaration(component);
    if (Double.isFinite(setting.min())) {
      entry.put("min", setting.min());
    }
    if (Double.isFinite(setting.max())) {
      entry.put("max", setting.max());
    }
  }
}
