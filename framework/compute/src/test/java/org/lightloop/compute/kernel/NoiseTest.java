package org.lightloop.compute.kernel;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.lightloop.api.data.Floats;

class NoiseTest {
  private static final int N = 200_000;

  @Test
  void gaussianNoiseHasTheRightMomentsAndNoCorrelation() {
    Floats a = Floats.allocate(N + 1);
    Floats b = Floats.allocate(N + 1);
    Noise.gaussian(0x1234_5678_9ABC_DEF0L, a);
    Noise.gaussian(0x1234_5679_9ABC_DEF0L, b);
    assertEquals(0, Elements.sum(a) / N, 0.01);
    assertEquals(1, Elements.dot(a, a) / N, 0.01);
    assertEquals(0, Elements.dot(a, b) / N, 0.01);
    assertEquals(0, Elements.dot(a.slice(0, N), a.slice(1, N)) / N, 0.01);
    Elements.multiply(a, a, a);
    assertEquals(3, Elements.dot(a, a) / N, 0.1);
  }

  @Test
  void uniformNoiseFillsTheUnitInterval() {
    Floats values = Floats.allocate(N);
    Noise.uniform(5, values);
    int[] bins = new int[10];
    for (float value : values.toArray()) {
      bins[(int) (value * 10.0)]++;
    }
    Arrays.stream(bins).forEach(count -> assertEquals(N / 10.0, count, 600));
  }
}
