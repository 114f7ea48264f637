package org.lightloop.launcher.cli;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lays out replies for people: a list of objects as a table, and an object as an outline. */
final class PlainText {
  private static final String INDENT = "  ";
  private static final MathContext DIGITS = new MathContext(6);

  private PlainText() {}

  static String of(@Nullable Object value) {
    if (value instanceof Map<?, ?> map && !map.isEmpty()) {
      return map.entrySet().stream()
          .map(entry -> field(entry.getKey(), entry.getValue()))
          .collect(Collectors.joining("\n"));
    }
    if (isRows(value) && value instanceof List<?> items) {
      return items.stream().map(Fields::of).allMatch(PlainText::isFlat)
          ? table(items, items.stream().flatMap(it -> Fields.of(it).names().stream()).toList())
          : items.stream().map(PlainText::of).collect(Collectors.joining("\n\n"));
    }
    return inline(value);
  }

  /** One row for each object, with those of the columns that any of them has. */
  static String table(List<?> objects, List<String> wanted) {
    List<Fields> items = objects.stream().map(Fields::of).toList();
    List<String> columns =
        wanted.stream()
            .distinct()
            .filter(it -> items.stream().anyMatch(row -> row.has(it)))
            .toList();
    List<List<String>> rows = new ArrayList<>(List.of(columns));
    items.forEach(
        row -> rows.add(columns.stream().map(it -> inline(row.values().get(it))).toList()));
    return items.isEmpty() ? "none" : aligned(rows);
  }

  static String aligned(List<List<String>> rows) {
    int[] widths = new int[rows.getFirst().size()];
    Arrays.setAll(widths, i -> rows.stream().mapToInt(row -> row.get(i).length()).max().orElse(0));
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, widths.length)
                    .mapToObj(i -> row.get(i) + " ".repeat(widths[i] - row.get(i).length()))
                    .collect(Collectors.joining(INDENT))
                    .stripTrailing())
        .collect(Collectors.joining("\n"));
  }

  static String inline(@Nullable Object value) {
    return switch (value) {
      case null -> "";
      case Map<?, ?> map when map.isEmpty() -> "none";
      case List<?> list when list.isEmpty() -> "none";
      case List<?> list ->
          list.stream()
              .map(item -> item instanceof List<?> ? "[" + inline(item) + "]" : inline(item))
              .collect(Collectors.joining(", "));
      case Double number when Double.isFinite(number) -> rounded(number);
      default -> value.toString();
    };
  }

  /** Six digits, but never fewer than the whole part has. */
  private static String rounded(double number) {
    BigDecimal exact = BigDecimal.valueOf(number);
    BigDecimal shown =
        Math.abs(number) < 1e6 ? exact.round(DIGITS) : BigDecimal.valueOf(Math.rint(number));
    boolean extreme = number != 0 && (Math.abs(number) < 1e-6 || Math.abs(number) > 1e15);
    return extreme ? exact.round(DIGITS).toString() : shown.stripTrailingZeros().toPlainString();
  }

  private static String field(@Nullable Object name, @Nullable Object value) {
    return isNested(value)
        ? name + ":\n" + of(value).indent(INDENT.length()).stripTrailing()
        : name + ": " + inline(value);
  }

  private static boolean isFlat(Fields object) {
    return object.values().values().stream().noneMatch(PlainText::isNested);
  }

  private static boolean isNested(@Nullable Object value) {
    return isRows(value) || (value instanceof Map<?, ?> map && !map.isEmpty());
  }

  private static boolean isRows(@Nullable Object value) {
    return value instanceof List<?> list && !list.isEmpty() && list.getFirst() instanceof Map<?, ?>;
  }
}
