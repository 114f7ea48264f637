package org.lightloop.api.settings;

import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** One key that a settings record accepts, for validation, help and the reference. */
public record SettingKey(String key, Type type, Optional<String> byDefault, String doc) {
  /** The keys of {@code type}, those of nested records included, in declaration order. */
  public static List<SettingKey> allOf(Class<? extends Record> type) {
    List<SettingKey> keys = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      Setting setting = declaration(component);
      Optional<String> byDefault =
          Optional.of(setting.byDefault()).filter(text -> !text.equals(Setting.REQUIRED));
      if (!isSection(component)) {
        keys.add(
            new SettingKey(
                nameOf(component), component.getGenericType(), byDefault, setting.doc()));
        continue;
      }
      SettingTree replaced =
          byDefault.map(text -> SettingTree.parse(text.split(";"))).orElse(SettingTree.EMPTY);
      for (SettingKey inner : allOf(component.getType().asSubclass(Record.class))) {
        keys.add(
            new SettingKey(
                setting.inline() ? inner.key : nameOf(component) + "." + inner.key,
                inner.type,
                replaced.get(inner.key).map(SettingValue::text).or(inner::byDefault),
                inner.doc));
      }
    }
    return keys;
  }

  static boolean isSection(RecordComponent component) {
    return component.getType().isRecord() && component.getType() != Length.class;
  }

  static String nameOf(RecordComponent component) {
    return component.getName().replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
  }

  static Setting declaration(RecordComponent component) {
    Setting setting = component.getAnnotation(Setting.class);
    if (setting == null) {
      throw new IllegalArgumentException("the setting '" + nameOf(component) + "' needs @Setting");
    }
    return setting;
  }
}
