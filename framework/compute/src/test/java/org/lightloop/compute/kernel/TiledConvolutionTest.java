package org.lightloop.compute.kernel;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.data.Floats;

class TiledConvolutionTest {
  /** Small lattices and single channels take the patches; the others take Winograd's tiles. */
  @ParameterizedTest
  @CsvSource({
    "2, 1, 1, 1, 1, 3, 5",
    "2, 2, 1, 7, 9, 35, 17",
    "2, 2, 1, 9, 150, 1, 8",
    "2, 3, 1, 13, 37, 5, 7",
    "2, 1, 1, 24, 40, 16, 16",
    "2, 5, 1, 21, 6, 24, 33",
    "3, 1, 1, 3, 2, 4, 4",
    "3, 1, 2, 3, 3, 70, 72",
    "3, 2, 5, 7, 9, 1, 3",
    "3, 1, 7, 9, 10, 8, 8",
    "3, 3, 4, 10, 5, 19, 4"
  })
  void matchesThePlainSums(
      int rank, int batch, int depth, int height, int width, int inputs, int outputs) {
    Lattice lattice = new Lattice(rank, batch, depth, height, width);
    int pixels = lattice.rows() * width;
    int taps = rank == 2 ? 9 : 27;
    Floats x = Samples.uniform(pixels * inputs, 1);
    Floats w = Samples.between(-0.1, 0.1, outputs * taps * inputs, 2);
    Floats g = Samples.between(-0.02, 0.02, pixels * outputs, 3);
    float[] xs = x.toArray(), ws = w.toArray(), gs = g.toArray();
    double[] y = new double[gs.length], dx = new double[xs.length], dw = new double[ws.length];
    for (int pixel = 0; pixel < pixels; pixel++) {
      for (int tap = 0; tap < taps; tap++) {
        int source = neighbour(lattice, pixel, tap);
        for (int k = 0; k < outputs * inputs && source >= 0; k++) {
          int out = pixel * outputs + k / inputs;
          int in = source * inputs + k % inputs;
          int weight = (k / inputs * taps + tap) * inputs + k % inputs;
          y[out] += xs[in] * ws[weight];
          dx[in] += gs[out] * ws[weight];
          dw[weight] += gs[out] * xs[in];
        }
      }
    }
    TiledConvolution forward = new TiledConvolution(lattice, inputs, outputs);
    Floats packed = spoilt(forward.packedLength());
    forward.pack(w, packed);
    Samples.assertWrites(y.length, to -> forward.apply(x, packed, to), i -> y[i]);
    Samples.assertWrites(
        dw.length,
        to -> forward.weightGradient(x, g, spoilt(forward.sumsLength()), to),
        i -> dw[i]);
    TiledConvolution adjoint = new TiledConvolution(lattice, outputs, inputs);
    Floats flipped = spoilt(adjoint.packedLength());
    adjoint.packAdjoint(w, flipped);
    Samples.assertWrites(dx.length, to -> adjoint.apply(g, flipped, to), i -> dx[i]);
  }

  /** Working memory may hold anything. */
  private static Floats spoilt(int length) {
    Floats memory = Samples.uniform(length, 0);
    memory.memory().fill((byte) -1);
    Scratch.floats(1 << 20).memory().fill((byte) -1);
    return memory;
  }

  private static int neighbour(Lattice lattice, int pixel, int tap) {
    int dx = tap % 3 - 1;
    int dy = tap / 3 % 3 - 1;
    int dz = lattice.rank() == 2 ? 0 : tap / 9 - 1;
    int x = pixel % lattice.width() + dx;
    int y = pixel / lattice.width() % lattice.height() + dy;
    int z = pixel / lattice.width() / lattice.height() % lattice.depth() + dz;
    boolean inside =
        x >= 0
            && x < lattice.width()
            && y >= 0
            && y < lattice.height()
            && z >= 0
            && z < lattice.depth();
    return inside ? pixel + (dz * lattice.height() + dy) * lattice.width() + dx : -1;
  }
}
