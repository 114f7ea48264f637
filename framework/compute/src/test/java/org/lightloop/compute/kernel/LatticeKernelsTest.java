package org.lightloop.compute.kernel;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.lightloop.api.data.Floats;

class LatticeKernelsTest {
  static Stream<Arguments> lattices() {
    return Stream.of(
        Arguments.of(new Lattice(2, 1, 1, 2, 2), 1),
        Arguments.of(new Lattice(2, 3, 1, 6, 10), 19),
        Arguments.of(new Lattice(3, 1, 2, 2, 4), 16),
        Arguments.of(new Lattice(3, 2, 6, 4, 14), 5));
  }

  @ParameterizedTest
  @MethodSource("lattices")
  void poolingTakesEachCellsGreatestAndSendsItsGradientToOnePixel(Lattice fine, int channels) {
    Floats x = Samples.uniform(pixels(fine) * channels, 1);
    x.fill(i -> Math.round(2 * x.get(i)));
    int[] chosen = new int[pixels(fine.halved()) * channels];
    Arrays.fill(chosen, -1);
    IntUnaryOperator cellOf = i -> cell(fine, i / channels) * channels + i % channels;
    for (int i = 0; i < x.length(); i++) {
      int cell = cellOf.applyAsInt(i);
      chosen[cell] = chosen[cell] < 0 || x.get(i) > x.get(chosen[cell]) ? i : chosen[cell];
    }
    MaxPooling pooling = new MaxPooling(fine, channels);
    Samples.assertWrites(chosen.length, to -> pooling.apply(x, to), i -> x.get(chosen[i]));
    Floats y = Floats.allocate(chosen.length);
    pooling.apply(x, y);
    Floats g = Samples.uniform(chosen.length, 2);
    Samples.assertWrites(
        x.length(),
        to -> pooling.addGradient(x, y, g, to),
        i -> 1 + (chosen[cellOf.applyAsInt(i)] == i ? g.get(cellOf.applyAsInt(i)) : 0));
  }

  @ParameterizedTest
  @MethodSource("lattices")
  void theJunctionInterpolatesBetweenPixelCentres(Lattice fine, int channels) {
    int joined = 3 + channels;
    Dropout dropout = new Dropout(0.2f, 7);
    Floats kept = Floats.allocate(pixels(fine) * channels);
    kept.fill(_ -> 1);
    dropout.apply(kept, kept);
    Floats skip = Samples.uniform(pixels(fine) * 3, 1);
    Floats x = Samples.uniform(pixels(fine.halved()) * channels, 2);
    Floats g = Samples.uniform(pixels(fine) * joined, 3);
    double[] y = new double[g.length()];
    double[] dx = new double[x.length()];
    for (int i = 0; i < y.length; i++) {
      int pixel = i / joined;
      int c = i % joined - 3;
      y[i] = c < 0 ? skip.get(pixel * 3 + c + 3) : 0;
      for (int source = 0; c >= 0 && source < pixels(fine.halved()); source++) {
        double weight = kept.get(pixel * channels + c) * share(fine, pixel, source);
        y[i] += weight * x.get(source * channels + c);
        dx[source * channels + c] += weight * g.get(i);
      }
    }
    SkipJunction junction = new SkipJunction(fine, 3, channels, dropout);
    Samples.assertWrites(y.length, to -> junction.join(skip, x, to), i -> y[i]);
    Samples.assertWrites(
        skip.length(), to -> junction.skipGradient(g, to), i -> g.get(i / 3 * joined + i % 3));
    Samples.assertWrites(dx.length, to -> junction.inputGradient(g, to), i -> dx[i]);
  }

  @ParameterizedTest
  @MethodSource("lattices")
  void theProjectionWeighsEachPixelsChannels(Lattice lattice, int channels) {
    Floats x = Samples.uniform(pixels(lattice) * channels, 1);
    Floats w = Samples.uniform(channels, 2);
    Floats g = Samples.uniform(pixels(lattice), 3);
    Projection projection = new Projection(lattice, channels);
    Samples.assertWrites(
        g.length(),
        to -> projection.apply(x, w, 0.5f, to),
        p ->
            0.5
                + IntStream.range(0, channels)
                    .mapToDouble(c -> x.get(p * channels + c) * w.get(c))
                    .sum());
    Samples.assertWrites(
        x.length(),
        to -> projection.inputGradient(g, w, to),
        i -> g.get(i / channels) * w.get(i % channels));
    Samples.assertWrites(
        channels,
        to -> projection.addWeightGradient(x, g, to),
        c ->
            1
                + IntStream.range(0, g.length())
                    .mapToDouble(p -> x.get(p * channels + c) * g.get(p))
                    .sum());
  }

  @ParameterizedTest
  @CsvSource({"1, 7, NONE", "3, 1001, RELU", "24, 77, SILU", "601, 3, SILU"})
  void normalisationMatchesItsFormulaFarFromZero(int channels, int pixels, Activation activation) {
    Floats x = Samples.between(999, 1001, pixels * channels, 1);
    Normalisation passes = new Normalisation(x, channels, 1);
    Normalisation.Pair moments = passes.moments();
    for (int c = 0; c < channels; c++) {
      double[] values =
          IntStream.iterate(c, i -> i + channels).limit(pixels).mapToDouble(x::get).toArray();
      double mean = Arrays.stream(values).sum() / pixels;
      assertEquals(mean, moments.first()[c], 1e-5);
      assertEquals(
          Arrays.stream(values).map(v -> (v - mean) * (v - mean)).sum() / pixels,
          moments.second()[c],
          1e-5);
    }
    double[] centre = IntStream.range(0, channels).mapToDouble(c -> 1000 + c % 3).toArray();
    double[] scale = IntStream.range(0, channels).mapToDouble(c -> 1 + c % 40).toArray();
    Normalisation.Affine map =
        new Normalisation.Affine(centre, scale, moments.second(), activation);
    Samples.assertWrites(
        x.length(),
        to -> passes.apply(map, to),
        i -> {
          int c = i % channels;
          double z = (x.get(i) - centre[c]) * scale[c] + moments.second()[c];
          return switch (activation) {
            case NONE -> z;
            case RELU -> Math.max(z, 0);
            case SILU -> z / (1 + Math.exp(-z));
          };
        });
  }

  @Test
  void dropoutKeepsTheMean() {
    Floats values = Floats.allocate(50_001);
    values.fill(_ -> 1);
    new Dropout(0.2f, 3).apply(values, values);
    long kept = IntStream.range(0, values.length()).filter(i -> values.get(i) == 1.25f).count();
    assertEquals(0.8, (double) kept / values.length(), 0.006);
    assertEquals(1.25 * kept, Elements.sum(values), 1e-3);
  }

  private static int pixels(Lattice lattice) {
    return lattice.rows() * lattice.width();
  }

  /** A pixel's sample, slice, row and column. */
  private static int[] place(Lattice lattice, int pixel) {
    int row = pixel / lattice.width();
    int slice = row / lattice.height();
    return new int[] {
      slice / lattice.depth(),
      slice % lattice.depth(),
      row % lattice.height(),
      pixel % lattice.width()
    };
  }

  private static int cell(Lattice fine, int pixel) {
    Lattice coarse = fine.halved();
    int[] at = place(fine, pixel);
    return ((at[0] * coarse.depth() + at[1] / 2) * coarse.height() + at[2] / 2) * coarse.width()
        + at[3] / 2;
  }

  /** The product of a tent function along each axis. */
  private static double share(Lattice fine, int pixel, int source) {
    Lattice coarse = fine.halved();
    int[] to = place(fine, pixel);
    int[] from = place(coarse, source);
    int[] sides = {coarse.batch(), coarse.depth(), coarse.height(), coarse.width()};
    double share = to[0] == from[0] ? 1 : 0;
    for (int axis = 1; axis < 4; axis++) {
      double position = Math.clamp((to[axis] + 0.5) / 2 - 0.5, 0, sides[axis] - 1);
      share *= Math.max(1 - Math.abs(position - from[axis]), 0);
    }
    return share;
  }
}
