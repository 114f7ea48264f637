package org.lightloop.api.control;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.SettingTree;

/** The fields of a command. A missing or mistyped one is a {@link BadInputException}. */
public record Request(Map<String, ?> fields) {
  public String text(String name) {
    return optionalText(name)
        .orElseThrow(() -> new BadInputException("the request needs '" + name + "'"));
  }

  /** A string, number or boolean, as text. */
  public Optional<String> optionalText(String name) {
    return Optional.ofNullable(fields.get(name)).map(value -> scalar(name, value));
  }

  /** A list of strings; empty if the field is absent. */
  public List<String> texts(String name) {
    return switch (fields.get(name)) {
      case null -> List.of();
      case List<?> items -> items.stream().map(item -> scalar(name, item)).toList();
      default -> throw new BadInputException("'" + name + "' must be a list");
    };
  }

  /** A path on the controller's machine; a relative one starts at {@link #folder}. */
  public Path path(String name) {
    return resolve(folder(), text(name));
  }

  /** The client's working directory, from the field {@code cwd}; else the controller's. */
  public Path folder() {
    return resolve(Path.of("").toAbsolutePath(), optionalText("cwd").orElse(""));
  }

  /** The {@code key=value} items of the field {@code set}; another bundle may give a tree. */
  public SettingTree settings() {
    return fields.get("set") instanceof SettingTree tree
        ? tree
        : SettingTree.parse(texts("set"), "--set", folder());
  }

  private static Path resolve(Path base, String text) {
    try {
      return base.resolve(text).normalize();
    } catch (InvalidPathException e) {
      throw new BadInputException("not a path: " + e.getMessage(), e);
    }
  }

  private static String scalar(String name, @Nullable Object value) {
    if (value instanceof String || value instanceof Number || value instanceof Boolean) {
      return value.toString();
    }
    throw new BadInputException("'" + name + "' must be text or a number");
  }
}
