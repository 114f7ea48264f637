package org.lightloop.api.settings;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A length, which users always write with its unit. */
public record Length(double metres) {
  private static final Pattern FORM =
      Pattern.compile(
          "([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d{1,3})?)\\s*(nm|[uµμ]m|mm|cm|m)");

  /**
   * Reads text such as {@code 520nm}, {@code 12.5um} or {@code 30 cm}.
   *
   * @throws IllegalArgumentException if the number or the unit is missing
   */
  public static Length parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      throw new IllegalArgumentException("a length with its unit (nm, um, mm, cm or m)");
    }
    int exponent =
        switch (parts.group(2)) {
          case "nm" -> -9;
          case "mm" -> -3;
          case "cm" -> -2;
          case "m" -> 0;
          default -> -6;
        };
    return new Length(new BigDecimal(parts.group(1)).scaleByPowerOfTen(exponent).doubleValue());
  }

  @Override
  public String toString() {
    return BigDecimal.valueOf(metres).toPlainString() + "m";
  }
}
