package org.lightloop.compute.kernel;

import static org.lightloop.compute.kernel.Addresses.OFFSET;
import static org.lightloop.compute.kernel.Addresses.bytes;
import static org.lightloop.compute.kernel.Lanes.broadcast;
import static org.lightloop.compute.kernel.PaddedGrid.BLOCK;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import jdk.incubator.vector.FloatVector;
import org.lightloop.api.data.Floats;

/**
 * The arithmetic of a convolution on one sample's padded planes: a square kernel of the grid's
 * reach, and stride 1. Its lanes hold neighbouring pixels, so it suits layers with too few channels
 * to fill the lanes of a {@link TiledConvolution}. What it reads must be zero outside the pixels;
 * what it writes is undefined there.
 */
public final class Correlation {
  /** The sums kept in registers are of this many planes, by a row of vectors or of taps. */
  private static final int PLANES = 4;

  private static final int TAPS = Lanes.ROW;
  private static final int ROW_BYTES = TAPS * Lanes.BYTES;
  private static final int SUMS_BYTES = PLANES * ROW_BYTES;

  /** This many positions of four planes stay in the first cache for all taps. */
  private static final int STRETCH = 1536;

  private final PaddedGrid grid;
  private final int inputs;
  private final int outputs;

  /** The byte offset of each tap of each input plane. */
  private final int[] taps;

  public Correlation(PaddedGrid grid, int inputs, int outputs) {
    this.grid = grid;
    this.inputs = inputs;
    this.outputs = outputs;
    int side = 2 * grid.reach + 1;
    taps = new int[inputs * side * side];
    Arrays.setAll(
        taps,
        k ->
            Math.toIntExact(
                grid.line(0, k / (side * side), k / side % side - grid.reach)
                    + bytes(k % side - grid.reach)));
  }

  public int inputs() {
    return inputs;
  }

  public int outputs() {
    return outputs;
  }

  public int packedLength() {
    return Math.ceilDiv(outputs, PLANES) * PLANES * taps.length;
  }

  /** Puts weights of shape [outputs, inputs, side, side] in the order that {@link #apply} reads. */
  public void pack(Floats weights, Floats packed) {
    pack(weights, (output, tap) -> output * taps.length + tap, packed);
  }

  /** The same for the adjoint of a layer whose weights are [inputs, outputs, side, side]. */
  public void packAdjoint(Floats weights, Floats packed) {
    int area = taps.length / inputs;
    pack(
        weights,
        (output, tap) -> (tap / area * outputs + output) * area + area - 1 - tap % area,
        packed);
  }

  /** A group that hangs over the last plane repeats it. */
  private void pack(Floats weights, IntBinaryOperator index, Floats packed) {
    weights.requireLength(outputs * taps.length);
    packed.requireLength(packedLength());
    for (int first = 0, at = 0; first < outputs; first += PLANES) {
      for (int tap = 0; tap < taps.length; tap++) {
        for (int plane = first; plane < first + PLANES; plane++) {
          packed.set(at++, weights.get(index.applyAsInt(Math.min(plane, outputs - 1), tap)));
        }
      }
    }
  }

  /** Writes the correlation of {@code input} with packed weights. */
  public void apply(Floats input, Floats packed, Floats output) {
    try (Pins pins = new Pins()) {
      long from = pins.address(input, grid.length(inputs));
      long weights = pins.address(packed, packedLength());
      long to = pins.address(output, grid.length(outputs));
      for (long at = 0; at < bytes(grid.positions); at += bytes(BLOCK)) {
        for (int first = 0; first < outputs; first += PLANES) {
          sumTaps(from + at, weights + bytes((long) first * taps.length), to + at, first);
        }
      }
    }
  }

  /** Adds one sample's part of the weights' gradient. */
  public void addWeightGradient(Floats input, Floats outputGradient, Floats weightGradient) {
    try (Pins pins = new Pins()) {
      weightGradient.requireLength(outputs * taps.length);
      long from = pins.address(input, grid.length(inputs));
      long gradient = pins.address(outputGradient, grid.length(outputs));
      long sumsBytes = (long) Math.ceilDiv(taps.length, TAPS) * SUMS_BYTES;
      long sums = Addresses.scratch(sumsBytes);
      for (int first = 0; first < outputs; first += PLANES) {
        Addresses.clear(sums, (int) (sumsBytes / Float.BYTES));
        for (int at = 0; at < grid.positions; at += STRETCH) {
          int length = Math.min(STRETCH, grid.positions - at) * Float.BYTES;
          for (int tap = 0; tap < taps.length; tap += TAPS) {
            long own = sums + (long) (tap / TAPS) * SUMS_BYTES;
            sumPositions(from + bytes(at), tap, gradient + bytes(at), first, length, own);
          }
        }
        addAcrossLanes(sums, first, weightGradient);
      }
    }
  }

  private void addAcrossLanes(long sums, int first, Floats weightGradient) {
    float[] dots = new float[3];
    for (int tap = 0; tap < taps.length; tap += TAPS, sums += SUMS_BYTES) {
      for (int plane = first; plane < Math.min(first + PLANES, outputs); plane++) {
        Lanes.sumRow(sums + (long) (plane - first) * ROW_BYTES, dots);
        for (int k = tap; k < Math.min(tap + TAPS, taps.length); k++) {
          weightGradient.add(plane * taps.length + k, dots[k - tap]);
        }
      }
    }
  }

  private long outputPlane(long planes, int plane) {
    return Lanes.plausible(grid.line(planes, Math.min(plane, outputs - 1), 0));
  }

  private long inputTap(long planes, int tap) {
    return Lanes.plausible(planes + taps[Math.min(tap, taps.length - 1)]);
  }

  // These loops end on an offset. The JIT would unroll a counted loop, and spill the sums.
  private void sumTaps(long input, long packed, long output, int first) {
    long from = Lanes.plausible(input);
    long weights = Lanes.plausible(packed);
    int step = PLANES * Float.BYTES;
    FloatVector a0 = Lanes.all(0), a1 = a0, a2 = a0, b0 = a0, b1 = a0, b2 = a0;
    FloatVector c0 = a0, c1 = a0, c2 = a0, d0 = a0, d1 = a0, d2 = a0;
    for (int tap = 0; (tap * step & OFFSET) < taps.length * step; tap++) {
      long at = from + (taps[tap] & OFFSET);
      long weight = weights + (tap * step & OFFSET);
      FloatVector x0 = Lanes.load(at);
      FloatVector x1 = Lanes.load(at + Lanes.BYTES);
      FloatVector x2 = Lanes.loadThird(at);
      FloatVector w = broadcast(weight);
      a0 = x0.fma(w, a0);
      a1 = x1.fma(w, a1);
      a2 = Lanes.fmaThird(x2, w, a2);
      w = broadcast(weight + Float.BYTES);
      b0 = x0.fma(w, b0);
      b1 = x1.fma(w, b1);
      b2 = Lanes.fmaThird(x2, w, b2);
      w = broadcast(weight + 2 * Float.BYTES);
      c0 = x0.fma(w, c0);
      c1 = x1.fma(w, c1);
      c2 = Lanes.fmaThird(x2, w, c2);
      w = broadcast(weight + 3 * Float.BYTES);
      d0 = x0.fma(w, d0);
      d1 = x1.fma(w, d1);
      d2 = Lanes.fmaThird(x2, w, d2);
    }
    Lanes.storeRow(a0, a1, a2, outputPlane(output, first));
    Lanes.storeRow(b0, b1, b2, outputPlane(output, first + 1));
    Lanes.storeRow(c0, c1, c2, outputPlane(output, first + 2));
    Lanes.storeRow(d0, d1, d2, outputPlane(output, first + 3));
  }

  private void sumPositions(long input, int tap, long gradient, int first, int length, long to) {
    long left = inputTap(input, tap), middle = inputTap(input, tap + 1);
    long right = inputTap(input, tap + 2);
    long a = outputPlane(gradient, first), b = outputPlane(gradient, first + 1);
    long c = outputPlane(gradient, first + 2), d = outputPlane(gradient, first + 3);
    long sums = Lanes.plausible(to);
    long sumsB = sums + ROW_BYTES, sumsC = sumsB + ROW_BYTES, sumsD = sumsC + ROW_BYTES;
    FloatVector a0 = Lanes.load(sums),
        a1 = Lanes.load(sums + Lanes.BYTES),
        a2 = Lanes.loadThird(sums);
    FloatVector b0 = Lanes.load(sumsB),
        b1 = Lanes.load(sumsB + Lanes.BYTES),
        b2 = Lanes.loadThird(sumsB);
    FloatVector c0 = Lanes.load(sumsC),
        c1 = Lanes.load(sumsC + Lanes.BYTES),
        c2 = Lanes.loadThird(sumsC);
    FloatVector d0 = Lanes.load(sumsD),
        d1 = Lanes.load(sumsD + Lanes.BYTES),
        d2 = Lanes.loadThird(sumsD);
    for (int at = 0; (at & OFFSET) < length; at += Lanes.BYTES) {
      FloatVector x0 = Lanes.load(left + (at & OFFSET));
      FloatVector x1 = Lanes.load(middle + (at & OFFSET));
      FloatVector x2 = Lanes.load(right + (at & OFFSET));
      FloatVector g = Lanes.load(a + (at & OFFSET));
      a0 = x0.fma(g, a0);
      a1 = x1.fma(g, a1);
      a2 = Lanes.fmaThird(x2, g, a2);
      g = Lanes.load(b + (at & OFFSET));
      b0 = x0.fma(g, b0);
      b1 = x1.fma(g, b1);
      b2 = Lanes.fmaThird(x2, g, b2);
      g = Lanes.load(c + (at & OFFSET));
      c0 = x0.fma(g, c0);
      c1 = x1.fma(g, c1);
      c2 = Lanes.fmaThird(x2, g, c2);
      g = Lanes.load(d + (at & OFFSET));
      d0 = x0.fma(g, d0);
      d1 = x1.fma(g, d1);
      d2 = Lanes.fmaThird(x2, g, d2);
    }
    Lanes.storeRow(a0, a1, a2, sums);
    Lanes.storeRow(b0, b1, b2, sumsB);
    Lanes.storeRow(c0, c1, c2, sumsC);
    Lanes.storeRow(d0, d1, d2, sumsD);
  }
}
