package org.lightloop.compute.kernel;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.lightloop.compute.kernel.Samples.assertWrites;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.Size;

@ParameterizedClass
@CsvSource({"1,1", "3,17", "16,16", "7,33", "21,50", "40,90"})
class PlaneKernelsTest {
  private final Size size;
  private final int n;
  private final int width;

  PlaneKernelsTest(int height, int width) {
    this.size = new Size(height, width);
    this.n = size.pixels();
    this.width = width;
  }

  @ParameterizedTest
  @CsvSource({"1,1,1", "2,5,3", "5,4,5"})
  void correlation(int inputs, int outputs, int kernel) {
    int taps = inputs * kernel * kernel;
    Floats input = Samples.uniform(inputs * n, 1);
    Floats weights = Samples.uniform(outputs * taps, 2);
    Floats gradient = Samples.uniform(outputs * n, 3);
    double[][] windows = new double[n][taps];
    for (int i = 0; i < n * taps; i++) {
      int tap = i % taps;
      int y = i / taps / width + tap / kernel % kernel - kernel / 2;
      int x = i / taps % width + tap % kernel - kernel / 2;
      boolean inside = y >= 0 && y < size.height() && x >= 0 && x < width;
      windows[i / taps][tap] = inside ? input.get(tap / (kernel * kernel) * n + y * width + x) : 0;
    }
    PaddedGrid grid = new PaddedGrid(size, kernel / 2);
    Correlation correlation = new Correlation(grid, inputs, outputs);
    Floats packed = Floats.allocate(correlation.packedLength());
    correlation.pack(weights, packed);
    Floats sums = Floats.allocate(grid.length(outputs));
    correlation.apply(padded(grid, input), packed, sums);
    assertWrites(
        outputs * n,
        to -> grid.addPixels(sums, to),
        i ->
            1
                + IntStream.range(0, taps)
                    .mapToDouble(tap -> windows[i % n][tap] * weights.get(i / n * taps + tap))
                    .sum());
    assertWrites(
        outputs * taps,
        to -> correlation.addWeightGradient(padded(grid, input), padded(grid, gradient), to),
        i ->
            1
                + IntStream.range(0, n)
                    .mapToDouble(p -> windows[p][i % taps] * gradient.get(i / taps * n + p))
                    .sum());
  }

  @Test
  void halving() {
    PaddedGrid grid = new PaddedGrid(size, 1);
    PaddedGrid half = grid.halved();
    Halving halving = new Halving(grid);
    Floats fine = Samples.uniform(n, 1);
    Floats coarse = Samples.uniform(half.size().pixels(), 2);
    int[] cells =
        IntStream.range(0, n)
            .map(i -> i / width / 2 * half.size().width() + i % width / 2)
            .toArray();
    Floats spread = padded(grid, fine);
    halving.spread(padded(half, coarse), 3, spread, false);
    assertWrites(
        n, to -> grid.addPixels(spread, to), i -> 1 + fine.get(i) + 3 * coarse.get(cells[i]));
    Floats sums = padded(half, coarse);
    halving.sum(padded(grid, fine), 3, sums);
    assertWrites(
        coarse.length(),
        to -> half.addPixels(sums, to),
        cell ->
            1
                + 3
                    * IntStream.range(0, n)
                        .filter(i -> cells[i] == cell)
                        .mapToDouble(fine::get)
                        .sum());
  }

  @Test
  void gatesPassPositivePixelsBothWaysAndNothingElse() {
    PaddedGrid grid = new PaddedGrid(size, 1);
    Gates gates = new Gates(grid);
    Floats values = Samples.uniform(grid.length(2), 1);
    Floats gradient = Samples.uniform(grid.length(2), 2);
    Floats passed = Floats.allocate(2 * n);
    Floats returned = Floats.allocate(2 * n);
    grid.addPixels(values, passed);
    grid.addPixels(gradient, returned);
    passed.fill(i -> Math.max(passed.get(i), 0));
    returned.fill(i -> passed.get(i) > 0 ? returned.get(i) : 0);

    Floats bits = Floats.allocate(gates.length(2));
    gates.rectify(values, bits);
    gates.carryBack(bits, gradient);
    assertArrayEquals(padded(grid, passed).toArray(), values.toArray());
    assertArrayEquals(padded(grid, returned).toArray(), gradient.toArray());
  }

  private static Floats padded(PaddedGrid grid, Floats plain) {
    Floats padded = Samples.uniform(grid.length(plain.length() / grid.size().pixels()), 9);
    grid.pad(plain, padded);
    return padded;
  }

  @Test
  void resamplingMovesARampAndHasItsAdjoint() {
    Resampling resampling = new Resampling(size, new Resampling.Pose(0.7, -1.2, 0.05));
    Floats ramp = Floats.allocate(n);
    ramp.fill(i -> 2 * (i / width) + 3 * (i % width));
    double centreY = (size.height() - 1) / 2.0;
    double centreX = (width - 1) / 2.0;
    assertWrites(
        n,
        to -> resampling.apply(ramp, to),
        i -> {
          double y = i / width - centreY;
          double x = i % width - centreX;
          return 2
                  * Math.clamp(
                      centreY + 0.7 + Math.cos(0.05) * y + Math.sin(0.05) * x, 0, 2 * centreY)
              + 3
                  * Math.clamp(
                      centreX - 1.2 + Math.cos(0.05) * x - Math.sin(0.05) * y, 0, 2 * centreX);
        });
    Floats a = Samples.uniform(n, 1);
    Floats b = Samples.uniform(n, 2);
    resampling.apply(a, ramp);
    float forward = Elements.dot(ramp, b);
    resampling.adjoint(b, ramp);
    assertEquals(forward, Elements.dot(a, ramp), 1e-4);
  }
}
