package org.lightloop.compute.kernel;

import static org.lightloop.compute.kernel.Lanes.load;
import static org.lightloop.compute.kernel.Lanes.store;
import static org.lightloop.compute.kernel.Lanes.zipHigh;
import static org.lightloop.compute.kernel.Lanes.zipLow;

import jdk.incubator.vector.FloatVector;

/** Transposes square blocks of FFT tiles. Interleaving the two halves log2(n) times does it. */
final class Transposition {
  /** The working memory that {@link #block} needs. */
  static final int SPARE_ROWS = 2 * Lanes.COUNT;

  private static final long ROW = PaddedFft.ROW_BYTES;
  private static final int ROUNDS = Integer.numberOfTrailingZeros(Lanes.COUNT);

  private Transposition() {}

  /** Transposes as many tile rows as there are lanes, real and imaginary parts alike. */
  static void block(long from, long to, long spare) {
    long other = spare + Lanes.COUNT * ROW;
    for (int left = ROUNDS; left > 0; left -= 2) {
      long target = left <= 2 ? to : from == spare ? other : spare;
      if (left == 1) {
        interleave(from, target);
      } else {
        interleaveTwice(from, target);
      }
      from = target;
    }
  }

  private static void interleave(long from, long to) {
    for (int n = 0; n < Lanes.COUNT; n++) {
      long in = Lanes.plausible(from) + (long) n * Lanes.BYTES;
      long out = Lanes.plausible(to) + (n >> 1) * 2 * ROW + (n & 1) * Lanes.BYTES;
      FloatVector a = load(in);
      FloatVector b = load(in + Lanes.COUNT / 2 * ROW);
      store(zipLow(a, b), out);
      store(zipHigh(a, b), out + ROW);
    }
  }

  private static void interleaveTwice(long from, long to) {
    long quarter = Lanes.COUNT / 4 * ROW;
    for (int n = 0; n < Lanes.COUNT / 2; n++) {
      long in = Lanes.plausible(from) + (long) n * Lanes.BYTES;
      long out = Lanes.plausible(to) + (n >> 1) * 4 * ROW + (n & 1) * Lanes.BYTES;
      FloatVector a = load(in);
      FloatVector b = load(in + quarter);
      FloatVector c = load(in + 2 * quarter);
      FloatVector d = load(in + 3 * quarter);
      FloatVector acLow = zipLow(a, c);
      FloatVector acHigh = zipHigh(a, c);
      FloatVector bdLow = zipLow(b, d);
      FloatVector bdHigh = zipHigh(b, d);
      store(zipLow(acLow, bdLow), out);
      store(zipHigh(acLow, bdLow), out + ROW);
      store(zipLow(acHigh, bdHigh), out + 2 * ROW);
      store(zipHigh(acHigh, bdHigh), out + 3 * ROW);
    }
  }
}
