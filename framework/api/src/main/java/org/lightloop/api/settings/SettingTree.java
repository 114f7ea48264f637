package org.lightloop.api.settings;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.lightloop.api.BadInputException;

/** Immutable settings under dotted keys, such as {@code strategy.training.batch}. */
public final class SettingTree {
  public static final SettingTree EMPTY = new SettingTree("", Map.of());

  private final String prefix;
  private final Map<String, SettingValue> values;

  private SettingTree(String prefix, Map<String, SettingValue> values) {
    this.prefix = prefix;
    this.values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
  }

  public static SettingTree of(Map<String, SettingValue> values) {
    return new SettingTree("", values);
  }

  /** Settings written as {@code key=value}, with paths relative to {@code folder}. */
  public static SettingTree parse(List<String> assignments, String origin, Path folder) {
    Map<String, SettingValue> values = new LinkedHashMap<>();
    for (String assignment : assignments) {
      String[] sides = assignment.split("=", 2);
      if (sides.length < 2 || sides[0].isBlank()) {
        throw new BadInputException(origin + ": '" + assignment + "' is not of the form key=value");
      }
      values.put(sides[0].strip(), new SettingValue(sides[1].strip(), origin, folder));
    }
    return of(values);
  }

  /** Settings given in code, such as {@code parse("window=96", "distance=7.2cm")}. */
  public static SettingTree parse(String... assignments) {
    return parse(List.of(assignments), "settings", Path.of("").toAbsolutePath());
  }

  /** Every value, by its key within this tree. */
  public Map<String, SettingValue> values() {
    return values;
  }

  public Optional<SettingValue> get(String key) {
    return Optional.ofNullable(values.get(key));
  }

  /** The key as the user writes it, with the sections above this tree. */
  public String fullKey(String key) {
    return prefix + key;
  }

  /** The first parts of all keys. */
  public Set<String> children() {
    return values.keySet().stream()
        .map(key -> key.split("\\.", 2)[0])
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** The keys under {@code name}, and nothing else. */
  public SettingTree section(String name) {
    Map<String, SettingValue> inside = new LinkedHashMap<>();
    values.forEach(
        (key, value) -> {
          if (key.startsWith(name + ".")) {
            inside.put(key.substring(name.length() + 1), value);
          }
        });
    return new SettingTree(prefix + name + ".", inside);
  }

  /** This tree without the given keys and sections. */
  public SettingTree without(String... names) {
    Map<String, SettingValue> rest = new LinkedHashMap<>(values);
    for (String name : names) {
      rest.keySet().removeIf(key -> key.equals(name) || key.startsWith(name + "."));
    }
    return new SettingTree(prefix, rest);
  }

  /** This tree with {@code overrides} laid over it. */
  public SettingTree with(SettingTree overrides) {
    Map<String, SettingValue> merged = new LinkedHashMap<>(values);
    merged.putAll(overrides.values);
    return new SettingTree(prefix, merged);
  }

  /**
   * Fills a settings record.
   *
   * @throws BadInputException for an unknown key, or a missing or wrong value
   */
  public <S extends Record> S bind(Class<S> type) {
    requireKnown(SettingKey.allOf(type).stream().map(SettingKey::key).toList());
    return RecordBinding.bind(resolved(type), type);
  }

  /** Every key of {@code type} that has a value: defaults filled in and paths made absolute. */
  public SettingTree resolved(Class<? extends Record> type) {
    Map<String, SettingValue> all = new LinkedHashMap<>();
    for (SettingKey key : SettingKey.allOf(type)) {
      get(key.key())
          .or(() -> key.byDefault().map(text -> new SettingValue(text, "default", Path.of(""))))
          .ifPresent(value -> all.put(key.key(), RecordBinding.anchored(value, key.type())));
    }
    return new SettingTree(prefix, all);
  }

  /** Refuses the first key that is not in {@code known}, naming its place and the nearest key. */
  public void requireKnown(Collection<String> known) {
    values.forEach(
        (key, value) -> {
          if (!known.contains(key)) {
            String advice =
                Spelling.nearest(key, known)
                    .map(nearest -> "the nearest known key is '" + fullKey(nearest) + "'")
                    .orElse("there are no settings here");
            throw new BadInputException(
                value.origin() + ": unknown key '" + fullKey(key) + "'; " + advice);
          }
        });
  }
}
