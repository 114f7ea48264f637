package org.lightloop.compute.kernel;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.foreign.Arena;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.Size;

/** Kernels get arguments that nothing else refers to, while the collector runs again and again. */
class PinsTest {
  private final Thread collector =
      Thread.ofPlatform()
          .unstarted(
              () -> {
                while (!Thread.currentThread().isInterrupted()) {
                  System.gc();
                  LockSupport.parkNanos(5_000_000);
                }
              });

  @BeforeEach
  void startCollecting() {
    collector.start();
  }

  @AfterEach
  void stopCollecting() throws InterruptedException {
    collector.interrupt();
    collector.join();
  }

  @Test
  void packedWeightsOutlastACorrelation() {
    PaddedGrid grid = new PaddedGrid(new Size(200, 200), 2);
    Correlation correlation = new Correlation(grid, 8, 8);
    Floats input = Samples.uniform(grid.length(8), 1);
    Floats packed = Samples.uniform(correlation.packedLength(), 2);
    Floats found = Floats.allocate(grid.length(8));
    Floats expected = Floats.allocate(grid.length(8));

    correlation.apply(input, spoiledOnceUnreachable(packed), found);

    correlation.apply(input, packed, expected);
    assertArrayEquals(expected.toArray(), found.toArray());
  }

  @Test
  void termsOutlastASum() {
    Floats terms = Samples.uniform(1 << 22, 1);

    float found = Elements.sum(spoiledOnceUnreachable(terms));

    assertEquals(Elements.sum(terms), found);
  }

  /** A copy that turns to NaN at the moment when ordinary floats would be freed. */
  private static Floats spoiledOnceUnreachable(Floats values) {
    Floats copy = Floats.of(values.toArray());
    return new Floats(
        copy.memory().reinterpret(Arena.ofAuto(), _ -> copy.memory().fill((byte) -1)));
  }
}
