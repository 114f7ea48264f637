package org.lightloop.sweep;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.SettingValue;

/** The values that one experiment key takes. Searches see them as positions from 0 to 1. */
sealed interface Axis {
  Pattern RANGE =
      Pattern.compile(
          "(?<from>[-+]?[\\d.]*\\d(?:[eE][-+]?\\d+)?)(?<unit>[a-zµ]*)\\s*\\.\\.\\s*(?<to>[-+]?\\d[\\d.]*(?:[eE][-+]?\\d+)?)(?<toUnit>[a-zµ]*)(?<log>\\s+log)?(?:\\s+in\\s+(?<steps>\\d{1,4}))?");

  /** Reads {@code a,b,c}, or {@code a,b | c,d} for values that are lists, or a range. */
  static Axis parse(String key, SettingValue value) {
    String text = value.text().strip();
    Function<String, BadInputException> refusal =
        problem ->
            new BadInputException("%s: 'vary.%s' %s".formatted(value.origin(), key, problem));
    Matcher range = RANGE.matcher(text);
    if (range.matches()) {
      return Range.of(range, refusal);
    }
    String separator = text.contains("|") ? "\\|" : ",";
    List<String> values =
        Stream.of(text.replaceAll("^\\[([^|]*)]$", "$1").split(separator, -1))
            .map(String::strip)
            .toList();
    if (values.contains("") || text.matches("[-+\\d][^,|/]*\\.\\.[^/]*")) {
      throw refusal.apply(
          "must be a list such as [2, 4, 8] or a range such as 0.001..0.1 log, not '" + text + "'");
    }
    return new Choices(values.stream().distinct().toList());
  }

  String valueAt(double position);

  double positionOf(String value);

  /** Values with no order between them. */
  record Choices(List<String> values) implements Axis {
    @Override
    public String valueAt(double position) {
      return values.get(Math.min(values.size() - 1, (int) (position * values.size())));
    }

    @Override
    public double positionOf(String value) {
      return (values.indexOf(value) + 0.5) / values.size();
    }
  }

  /** Numbers from one end to the other; whole ones only, if both ends are written so. */
  record Range(double from, double to, boolean whole, boolean log, String unit) implements Axis {
    private static final MathContext DIGITS = new MathContext(4);

    private static Axis of(Matcher parts, Function<String, BadInputException> refusal) {
      String unit = parts.group("unit");
      boolean whole =
          unit.isEmpty() && (parts.group("from") + parts.group("to")).matches("[-+\\d]+");
      Range range;
      try {
        range =
            new Range(
                Double.parseDouble(parts.group("from")),
                Double.parseDouble(parts.group("to")),
                whole,
                parts.group("log") != null,
                unit);
      } catch (NumberFormatException e) {
        throw refusal.apply("needs a number at each end");
      }
      if (!unit.equals(parts.group("toUnit"))) {
        throw refusal.apply("needs the same unit at both ends");
      } else if (!(range.from < range.to && Double.isFinite(range.to - range.from))
          || (range.log && range.from <= 0)) {
        throw refusal.apply("must rise, and start above 0 if it is logarithmic");
      }
      if (parts.group("steps") == null) {
        return range;
      }
      int steps = Integer.parseInt(parts.group("steps"));
      if (steps < 2) {
        throw refusal.apply("needs at least 2 steps");
      }
      return new Choices(
          IntStream.range(0, steps)
              .mapToObj(i -> range.text(range.between(range.from, range.to, i / (steps - 1.0))))
              .distinct()
              .toList());
    }

    @Override
    public String valueAt(double position) {
      return text(between(from - margin(), to + margin(), position));
    }

    @Override
    public double positionOf(String value) {
      double number = Double.parseDouble(value.substring(0, value.length() - unit.length()));
      double low = scaled(from - margin());
      return (scaled(number) - low) / (scaled(to + margin()) - low);
    }

    /** So that the whole numbers at the ends are as likely as their neighbours. */
    private double margin() {
      return whole ? 0.5 : 0;
    }

    private double scaled(double number) {
      return log ? Math.log(number) : number;
    }

    private double between(double low, double high, double position) {
      double scaled = scaled(low) + position * (scaled(high) - scaled(low));
      return log ? Math.exp(scaled) : scaled;
    }

    /** Short enough to type again, with more digits where the range is narrow. */
    private String text(double number) {
      if (whole) {
        return Long.toString(Math.clamp(Math.round(number), (long) from, (long) to));
      }
      int extra = (int) Math.max(0, Math.log10(Math.abs(number) / (to - from)));
      double rounded =
          BigDecimal.valueOf(number)
              .round(new MathContext(DIGITS.getPrecision() + extra))
              .doubleValue();
      return BigDecimal.valueOf(Math.clamp(rounded, from, to)).stripTrailingZeros().toPlainString()
          + unit;
    }
  }
}
