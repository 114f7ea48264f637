package org.lightloop.report;

import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;

/**
 * A linear axis from {@code first} to {@code last} times a step of 1, 2 or 5 times a power of ten.
 */
record Axis(long first, long last, BigDecimal step) {
  private static final int STEPS = 6;

  static Axis covering(DoubleSummaryStatistics values) {
    double least = values.getCount() == 0 ? 0 : values.getMin();
    double greatest = values.getCount() == 0 ? 1 : values.getMax();
    double size = Math.max(Math.abs(least), Math.abs(greatest));
    double rough = greatest / STEPS - least / STEPS;
    if (rough <= size * 1e-9 || rough < Float.MIN_NORMAL) {
      rough = size < Float.MIN_NORMAL ? 1 : size / STEPS;
    }
    int power = (int) Math.floor(Math.log10(rough));
    double leading = rough / Math.pow(10, power);
    BigDecimal step =
        BigDecimal.valueOf(leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10, -power);
    long first = (long) Math.floor(least / step.doubleValue());
    return new Axis(
        first, Math.max(first + 1, (long) Math.ceil(greatest / step.doubleValue())), step);
  }

  /** From 0 at the first tick to 1 at the last. */
  double place(double value) {
    return (value / step.doubleValue() - first) / (last - first);
  }

  double valueAt(long tick) {
    return step.multiply(BigDecimal.valueOf(tick)).doubleValue();
  }

  String labelAt(long tick) {
    BigDecimal value = step.multiply(BigDecimal.valueOf(tick)).stripTrailingZeros();
    String plain = value.toPlainString();
    return plain.length() > 7 && value.toString().length() < plain.length()
        ? value.toString()
        : plain;
  }
}
