package org.lightloop.compute.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;

/**
 * A Fourier transform of length 2M of data whose second half is zero, for a tile that holds one
 * signal in each vector lane. A tile's row is a vector of real parts and one of imaginary parts.
 *
 * <p>The even and the odd frequencies are two separate transforms of length M, so the padding is
 * never stored or transformed. Frequencies stay in the order that the passes leave them in.
 */
final class PaddedFft {
  static final int ROW_FLOATS = 2 * Lanes.COUNT;
  static final int ROW_BYTES = 2 * Lanes.BYTES;

  /** M: the least length, not below the signal's, that has no prime factor above 5. */
  final int half;

  private final Butterflies[][] forward = new Butterflies[2][];
  private final Butterflies[] inverse;
  private final float[] oddShift;

  PaddedFft(int signalLength) {
    half =
        IntStream.iterate(Math.max(signalLength, 2), n -> n + 1)
            .filter(n -> !radices(n).isEmpty())
            .findFirst()
            .orElseThrow();
    forward[0] = forwardPasses(0);
    forward[1] = forwardPasses(0.5);
    inverse = inversePasses();
    oddShift = new float[2 * half];
    for (int n = 0; n < half; n++) {
      putTwiddle(oddShift, 2 * n, -0.5 * n / half);
    }
  }

  /** Transforms M rows into the M even ({@code parity} 0) or odd frequencies. */
  void forward(int parity, long from, long to) {
    for (Butterflies pass : forward[parity]) {
      pass.run(from, to, false);
      from = to;
    }
  }

  /** Transforms one parity's frequencies back, in place and unscaled. */
  void inverse(long tile) {
    for (Butterflies pass : inverse) {
      pass.run(tile + Lanes.BYTES, tile + Lanes.BYTES, true);
    }
  }

  /** Adds the inverses of both parities, giving the first {@code rows} of the signal times 2M. */
  void join(long even, long odd, long to, int rows) {
    for (int n = 0; n < rows; n++) {
      long at = (long) n * ROW_BYTES;
      FloatVector re =
          Lanes.timesReal(odd + at, Lanes.BYTES, oddShift, 2 * n).add(Lanes.load(even + at));
      FloatVector im =
          Lanes.timesImaginary(odd + at, Lanes.BYTES, oddShift, 2 * n)
              .add(Lanes.load(even + at + Lanes.BYTES));
      Lanes.store(re, to + at);
      Lanes.store(im, to + at + Lanes.BYTES);
    }
  }

  /** The passes' radices; empty if {@code n} has a larger prime factor. */
  private static List<Integer> radices(int n) {
    List<Integer> found = new ArrayList<>();
    for (int radix : new int[] {4, 2, 3, 5}) {
      for (; n % radix == 0; n /= radix) {
        found.add(radix);
      }
    }
    return n == 1 ? found : List.of();
  }

  /**
   * Each pass splits a polynomial modulo z^L - exp(-2 pi i a) into r of degree L/r, for the angles
   * (a + k) / r. Twiddles then come before the butterflies, as they do in the inverse.
   */
  private Butterflies[] forwardPasses(double firstAngle) {
    List<Butterflies> passes = new ArrayList<>();
    double[] angles = {firstAngle};
    for (int radix : radices(half)) {
      double[] blocks = angles;
      passes.add(pass(radix, half / blocks.length / radix, (block, _) -> blocks[block] / radix));
      angles =
          IntStream.range(0, blocks.length * radix)
              .mapToDouble(k -> (blocks[k / radix] + k % radix) / radix)
              .toArray();
    }
    return passes.toArray(Butterflies[]::new);
  }

  /** Decimation in time, which takes the forward passes' order back to the natural one. */
  private Butterflies[] inversePasses() {
    List<Butterflies> passes = new ArrayList<>();
    int span = 1;
    for (int radix : radices(half).reversed()) {
      double length = span * radix;
      passes.add(pass(radix, span, (_, position) -> position / length));
      span *= radix;
    }
    return passes.toArray(Butterflies[]::new);
  }

  private interface Angle {
    double turns(int block, int position);
  }

  private Butterflies pass(int radix, int span, Angle angle) {
    char[] rows = new char[half / radix];
    float[] twiddles = new float[rows.length * 2 * (radix - 1)];
    for (int n = 0; n < rows.length; n++) {
      rows[n] = (char) (n / span * span * radix + n % span);
      for (int input = 1; input < radix; input++) {
        putTwiddle(
            twiddles, 2 * (n * (radix - 1) + input - 1), input * angle.turns(n / span, n % span));
      }
    }
    return new Butterflies(radix, (char) span, rows, twiddles);
  }

  private static void putTwiddle(float[] table, int at, double turns) {
    table[at] = (float) StrictMath.cos(Math.TAU * turns);
    table[at + 1] = (float) -StrictMath.sin(Math.TAU * turns);
  }
}
