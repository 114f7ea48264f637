package org.lightloop.compute.statistics;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.lightloop.api.Seeds;

class PrincipalAxesTest {
  @Test
  void findsKnownEigenvalues() {
    SymmetricEigen eigen = SymmetricEigen.of(new double[][] {{2, -1, 0}, {-1, 2, -1}, {0, -1, 2}});
    assertArrayEquals(new double[] {2 + Math.sqrt(2), 2, 2 - Math.sqrt(2)}, eigen.values(), 1e-12);
    assertArrayEquals(new double[] {0.5, Math.sqrt(0.5), 0.5}, eigen.vectors()[2], 1e-12);
  }

  @Test
  void whitensCorrelatedCountsAndDropsAConstantFeature() {
    RandomGenerator random = Seeds.stream(1, "counts");
    List<float[]> vectors =
        random
            .doubles(200, 1e5, 1e6)
            .mapToObj(
                light ->
                    new float[] {
                      (float) light, (float) (2 * light + random.nextGaussian(0, 1e3)), 7
                    })
            .toList();
    List<double[]> white = vectors.stream().map(PrincipalAxes.of(vectors)::whiten).toList();
    double[] products =
        IntStream.range(0, 9)
            .mapToDouble(n -> white.stream().mapToDouble(z -> z[n / 3] * z[n % 3]).sum() / 200)
            .toArray();
    assertArrayEquals(new double[] {1, 0, 0, 0, 1, 0, 0, 0, 0}, products, 1e-6);
  }
}
