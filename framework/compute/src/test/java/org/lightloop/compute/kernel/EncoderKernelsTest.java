package org.lightloop.compute.kernel;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.data.Floats;

class EncoderKernelsTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 7, 16, 37})
  void saturationMatchesTheFormula(int columns) {
    Floats a = Floats.allocate(columns);
    Floats b = Floats.allocate(columns);
    Floats x = Floats.allocate(3 * columns);
    Floats y = Floats.allocate(3 * columns);
    Floats slope = Floats.allocate(3 * columns);
    a.fill(i -> 1 + 0.01 * i);
    b.fill(i -> 0.5 + 0.1 * i);
    x.fill(i -> 0.3 * (i % 11) - 0.3);
    y.fill(_ -> 1);
    new Saturation(a, b).add(x, y, slope);
    for (int i = 0; i < x.length(); i++) {
      double left = a.get(i % columns) * Math.exp(-b.get(i % columns) * Math.max(0, x.get(i)));
      assertEquals(1 + a.get(i % columns) - left, y.get(i), 2e-6);
      assertEquals(left * b.get(i % columns), slope.get(i), 5e-6);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 15, 16, 101})
  void perturbationAddsCentredUniformNoise(int length) {
    Floats x = Floats.allocate(length);
    Floats uniform = Floats.allocate(length);
    Floats noisy = Floats.allocate(length);
    x.fill(i -> 0.01 * i);
    Noise.uniform(7, uniform);
    Perturbation.add(x, 0.2f, 7, noisy);
    for (int i = 0; i < length; i++) {
      assertEquals(x.get(i) + 0.2 * (uniform.get(i) - 0.5), noisy.get(i), 1e-6);
    }
  }
}
