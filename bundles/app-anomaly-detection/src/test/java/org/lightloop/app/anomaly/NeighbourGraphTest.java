package org.lightloop.app.anomaly;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NeighbourGraphTest {
  @Test
  void theSearchFindsWhatSortingAllDistancesDoes() {
    SplittableRandom random = new SplittableRandom(1);
    double[][] points =
        Stream.generate(() -> random.ints(3, 0, 6).asDoubleStream().toArray())
            .limit(200)
            .toArray(double[][]::new);
    int[][] found = Neighbours.among(points, 150, 7);
    for (int at = 0; at < points.length; at++) {
      int self = at;
      assertArrayEquals(
          IntStream.range(0, 150)
              .filter(other -> other != self)
              .boxed()
              .sorted(
                  Comparator.comparingDouble(
                      other -> Neighbours.squaredDistance(points[self], points[other])))
              .limit(7)
              .mapToInt(other -> other)
              .toArray(),
          found[at]);
    }
  }

  /** A ring's leading eigenvectors are the constant, a cosine and a sine, with tiny gaps. */
  @ParameterizedTest
  @ValueSource(ints = {5, 14, 400})
  void aRingIsEmbeddedAsACircle(int points) {
    int[][] ring =
        IntStream.range(0, points)
            .mapToObj(at -> new int[] {(at + 1) % points, (at + points - 1) % points})
            .toArray(int[][]::new);
    double[][] rows = new SpectralEmbedding(ring).coordinates(3, new SplittableRandom(1));
    for (int at = 0; at < points; at++) {
      assertEquals(
          2 - 2 * Math.cos(Math.TAU * at / points),
          points * Neighbours.squaredDistance(rows[0], rows[at]),
          0.02);
    }
  }
}
