package org.lightloop.compute.kernel;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CoresTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 7, 100})
  void visitsEachIndexOnceAlsoWhenNested(int length) {
    AtomicIntegerArray visits = new AtomicIntegerArray(3 * length);
    Cores.forEach(length, i -> Cores.forEach(3, j -> visits.incrementAndGet(3 * i + j)));
    assertTrue(IntStream.range(0, 3 * length).allMatch(i -> visits.get(i) == 1));
  }

  @Test
  void aFailureInAnyPartReachesTheCaller() {
    assertThrows(ArithmeticException.class, () -> Cores.forEach(8, i -> Math.floorDiv(1, 7 - i)));
  }
}
