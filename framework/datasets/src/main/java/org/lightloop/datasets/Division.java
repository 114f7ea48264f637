package org.lightloop.datasets;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;

/**
 * Divides rows that their files do not mark as training or test rows.
 *
 * @param asQuickDraw whether the usual rows are those of Wang et al.: 0 to 249 and 300 to 349
 */
record Division(Path origin, CaseSettings settings, boolean asQuickDraw) {
  private static final RowRange QUICK_DRAW_TRAIN = new RowRange(0, 250, 1);
  private static final RowRange QUICK_DRAW_TEST = new RowRange(300, 350, 1);
  private static final int LONGEST_QUICK_DRAW = 500;
  private static final int ROWS_PER_TEST_ROW = 6;

  static boolean suitsQuickDraw(List<List<Case>> classes) {
    return classes.stream()
        .allMatch(
            each -> each.size() >= QUICK_DRAW_TEST.stop() && each.size() <= LONGEST_QUICK_DRAW);
  }

  boolean isUsual() {
    return settings.train().rows().isEmpty() && settings.test().rows().isEmpty();
  }

  /** If only one split's rows are set, the other has the rest. */
  Layout.Parts divide(List<Case> rows) {
    IntPredicate train = named(settings.train());
    IntPredicate test = named(settings.test());
    if (isUsual() && asQuickDraw) {
      train = QUICK_DRAW_TRAIN::contains;
      test = QUICK_DRAW_TEST::contains;
    } else if (isUsual()) {
      int firstTest = Math.max(1, rows.size() - Math.ceilDiv(rows.size(), ROWS_PER_TEST_ROW));
      train = row -> row < firstTest;
      test = train.negate();
    } else if (settings.train().rows().isEmpty()) {
      train = test.negate();
    } else if (settings.test().rows().isEmpty()) {
      test = train.negate();
    }
    if (IntStream.range(0, rows.size()).anyMatch(train.and(test))) {
      throw new BadInputException(
          origin + ": application.cases.train.rows and application.cases.test.rows overlap");
    }
    return new Layout.Parts(
        new Cases(origin, RowRange.filter(rows, train)),
        new Cases(origin, RowRange.filter(rows, test)));
  }

  private IntPredicate named(CaseSettings.Part part) {
    Optional<RowRange> range = part.range();
    CaseSettings.Part swept = part.sweep().isPresent() ? part : settings.train();
    return row -> range.isPresent() && range.get().contains(swept.position(row));
  }
}
