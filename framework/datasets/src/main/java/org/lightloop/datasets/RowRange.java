package org.lightloop.datasets;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;

/** Rows as Python slices them: from {@code start}, counted from 0, to just before {@code stop}. */
record RowRange(int start, int stop, int step) {
  private static final Pattern SLICE =
      Pattern.compile("(\\d{1,9})?:(\\d{1,9})?(?::([1-9]\\d{0,8})?)?");

  static RowRange parse(String text) {
    Matcher parts = SLICE.matcher(text.replace(" ", ""));
    if (!parts.matches()) {
      throw new BadInputException(
          "'rows' must be start:stop or start:stop:step, such as 0:250 or 1::2, not '"
              + text
              + "'");
    }
    return new RowRange(
        number(parts, 1, 0), number(parts, 2, Integer.MAX_VALUE), number(parts, 3, 1));
  }

  private static int number(Matcher parts, int group, int ifAbsent) {
    return parts.group(group) == null ? ifAbsent : Integer.parseInt(parts.group(group));
  }

  boolean contains(int row) {
    return row >= start && row < stop && (row - start) % step == 0;
  }

  static List<Case> filter(List<Case> cases, IntPredicate rows) {
    return IntStream.range(0, cases.size()).filter(rows).mapToObj(cases::get).toList();
  }
}
