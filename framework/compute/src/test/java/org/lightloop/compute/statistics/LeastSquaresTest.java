package org.lightloop.compute.statistics;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class LeastSquaresTest {
  @Test
  void findsTheEndOfRosenbrocksValleyAndLeavesAnIdleTermAlone() {
    LeastSquares.Fit fit =
        LeastSquares.minimise(
            x -> new double[] {10 * (x[1] - x[0] * x[0]), 1 - x[0]}, new double[] {-1.2, 1, 7});
    assertArrayEquals(new double[] {1, 1, 7}, fit.terms(), 1e-6);
    assertEquals(0, fit.rmse(), 1e-6);
  }
}
