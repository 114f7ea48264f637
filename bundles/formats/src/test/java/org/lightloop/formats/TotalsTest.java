package org.lightloop.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TotalsTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2049, 600_001})
  void agreeWithThePlainOnesAcrossRunsAndTasks(int length) {
    double[] values =
        new SplittableRandom(1)
            .ints(length, -1000, 1000)
            .mapToDouble(value -> value % 7 == 0 ? Double.NaN : value)
            .toArray();
    DoubleSummaryStatistics plain =
        Arrays.stream(values).filter(value -> !Double.isNaN(value)).summaryStatistics();
    assertEquals(
        new Totals(plain.getMin(), plain.getMax(), plain.getSum(), plain.getCount()),
        Totals.of(length, (run, from) -> System.arraycopy(values, from, run, 0, run.length)));
  }
}
