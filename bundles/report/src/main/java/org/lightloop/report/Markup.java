package org.lightloop.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.stream.Stream;

/** HTML under construction. Templates are constants, and whatever fills them is escaped. */
final class Markup {
  private static final MathContext SHOWN_DIGITS = new MathContext(4);

  private final StringBuilder html = new StringBuilder();

  /** Appends {@code template} with its {@code %s} and other places filled by {@code values}. */
  Markup add(String template, Object... values) {
    Object[] safe =
        Stream.of(values)
            .map(each -> each instanceof Number ? each : escape(each.toString()))
            .toArray();
    html.append(String.format(Locale.ROOT, template, safe));
    return this;
  }

  /** Appends this bundle's own markup as it is. */
  Markup addVerbatim(String markup) {
    html.append(markup);
    return this;
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;");
  }

  /** A number in few digits, the same in every locale. */
  static String number(double value) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    BigDecimal exact = BigDecimal.valueOf(value);
    BigDecimal shown =
        (value == Math.rint(value) ? exact : exact.round(SHOWN_DIGITS)).stripTrailingZeros();
    return Math.abs(value) < 1e9 && Math.abs(value) >= 1e-5
        ? shown.toPlainString()
        : shown.toString();
  }

  @Override
  public String toString() {
    return html.toString();
  }
}
