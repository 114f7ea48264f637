package org.lightloop.api.settings;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;

/** Turns text into a settings record. It caches nothing, so it keeps no replaced bundle alive. */
final class RecordBinding {
  private static final Pattern DURATION = Pattern.compile("(\\d+\\.?\\d*)\\s*(us|ms|s|min|h)");

  private RecordBinding() {}

  static <S extends Record> S bind(SettingTree tree, Class<S> type) {
    RecordComponent[] components = type.getRecordComponents();
    Object[] arguments = Stream.of(components).map(each -> argument(tree, each)).toArray();
    try {
      Constructor<S> constructor =
          type.getDeclaredConstructor(
              Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
      constructor.setAccessible(true);
      return constructor.newInstance(arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof BadInputException refusal) {
        throw refusal;
      }
      throw new IllegalStateException(type + " failed on its settings", e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot construct " + type, e);
    }
  }

  /** The value with a relative path made absolute, so that it means the same anywhere. */
  static SettingValue anchored(SettingValue value, Type type) {
    boolean isPath = type == Path.class || (isOf(type, Optional.class) && item(type) == Path.class);
    if (!isPath || value.text().isEmpty()) {
      return value;
    }
    try {
      return new SettingValue(path(value.text(), value).toString(), value.origin(), value.folder());
    } catch (InvalidPathException e) {
      throw new BadInputException(value.origin() + ": not a path: " + e.getMessage(), e);
    }
  }

  private static Object argument(SettingTree tree, RecordComponent component) {
    String key = SettingKey.nameOf(component);
    Setting setting = SettingKey.declaration(component);
    if (SettingKey.isSection(component)) {
      return bind(
          setting.inline() ? tree : tree.section(key),
          component.getType().asSubclass(Record.class));
    }
    Type type = component.getGenericType();
    SettingValue value = tree.values().get(key);
    if (isOf(type, Optional.class) && (value == null || value.text().isEmpty())) {
      return Optional.empty();
    }
    if (value == null) {
      throw new BadInputException("'" + tree.fullKey(key) + "' is missing. " + setting.doc());
    }
    try {
      return convert(value.text().strip(), type, setting, value);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "%s: '%s' must be %s, not '%s'"
              .formatted(value.origin(), tree.fullKey(key), e.getMessage(), value.text()),
          e);
    }
  }

  /** Throws {@link IllegalArgumentException} with what the text should have been. */
  private static Object convert(String text, Type type, Setting setting, SettingValue value) {
    if (isOf(type, Optional.class)) {
      return Optional.of(convert(text, item(type), setting, value));
    } else if (isOf(type, List.class)) {
      return Stream.of(text.replaceAll("^\\[|]$", "").split(","))
          .filter(each -> !each.isBlank())
          .map(each -> convert(each.strip(), item(type), setting, value))
          .toList();
    } else if (type == String.class) {
      return text;
    } else if (type == Path.class) {
      return path(text, value);
    } else if (type == boolean.class || type == Boolean.class) {
      return truth(text);
    } else if (type == int.class || type == Integer.class) {
      return (int) whole(text, setting, Integer.MAX_VALUE);
    } else if (type == long.class || type == Long.class) {
      return whole(text, setting, Long.MAX_VALUE);
    } else if (type == double.class || type == Double.class) {
      return within(number(text, "a number").doubleValue(), setting, "");
    } else if (type == Length.class) {
      return new Length(within(Length.parse(text).metres(), setting, "m"));
    } else if (type == Duration.class) {
      return Duration.ofNanos(Math.round(within(seconds(text), setting, "s") * 1e9));
    } else if (type instanceof Class<?> choices && choices.isEnum()) {
      return choice(text, choices.getEnumConstants());
    }
    throw new IllegalStateException(type + " cannot be a setting");
  }

  private static Path path(String text, SettingValue value) {
    if (text.isEmpty()) {
      throw new IllegalArgumentException("a path");
    }
    String expanded =
        text.startsWith("~/") ? System.getProperty("user.home") + text.substring(1) : text;
    return value.folder().resolve(expanded).toAbsolutePath().normalize();
  }

  private static boolean truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw new IllegalArgumentException("true or false");
    };
  }

  private static long whole(String text, Setting setting, long largest) {
    BigDecimal number = number(text, "a whole number");
    within(number.doubleValue(), setting, "");
    if (number.abs().compareTo(BigDecimal.valueOf(largest)) > 0) {
      throw new IllegalArgumentException("at most " + largest);
    }
    // A reader would take 8.000 for eight thousand in much of the world.
    if (number.stripTrailingZeros().scale() > 0 || number.scale() == 3) {
      throw new IllegalArgumentException("a whole number, without separators");
    }
    return number.longValueExact();
  }

  private static BigDecimal number(String text, String expected) {
    try {
      return new BigDecimal(text.replace("_", ""));
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          expected + (text.contains(",") ? ", without commas" : ""), e);
    }
  }

  private static double seconds(String text) {
    Matcher parts = DURATION.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException("a time with its unit (us, ms, s, min or h)");
    }
    return Double.parseDouble(parts.group(1))
        * switch (parts.group(2)) {
          case "us" -> 1e-6;
          case "ms" -> 1e-3;
          case "min" -> 60;
          case "h" -> 3600;
          default -> 1;
        };
  }

  private static double within(double number, Setting setting, String unit) {
    if (!Double.isFinite(number)) {
      throw new IllegalArgumentException("finite");
    } else if (number < setting.min()) {
      throw new IllegalArgumentException("at least " + plain(setting.min()) + unit);
    } else if (number > setting.max()) {
      throw new IllegalArgumentException("at most " + plain(setting.max()) + unit);
    }
    return number;
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  private static Object choice(String text, Object[] constants) {
    List<String> names = spellings(constants);
    int index = names.indexOf(spelled(text));
    if (index < 0) {
      throw new IllegalArgumentException("one of " + String.join(", ", names));
    }
    return constants[index];
  }

  static List<String> spellings(Object[] constants) {
    return Stream.of(constants).map(each -> spelled(each.toString())).toList();
  }

  private static String spelled(String name) {
    return name.toLowerCase(Locale.ROOT).replace('_', '-');
  }

  static boolean isOf(Type type, Class<?> container) {
    return type instanceof ParameterizedType generic && generic.getRawType() == container;
  }

  static Type item(Type container) {
    return ((ParameterizedType) container).getActualTypeArguments()[0];
  }
}
