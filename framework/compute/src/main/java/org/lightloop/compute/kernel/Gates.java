package org.lightloop.compute.kernel;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import org.lightloop.api.data.Floats;

/**
 * ReLU on padded planes. It notes in one bit each which values passed, which is all that the way
 * back needs. Both ways leave zeros round the pixels, whatever was there.
 */
public final class Gates {
  /** One vector of bits serves this many bytes of values. */
  private static final int SPAN = Integer.SIZE * Lanes.BYTES;

  private final PaddedGrid grid;
  private final int planeBytes;
  private final int spans;

  /** 1 at each pixel, and 0 round them. */
  private final Floats inside;

  public Gates(PaddedGrid grid) {
    this.grid = grid;
    planeBytes = grid.length(1) * Float.BYTES;
    spans = Math.ceilDiv(planeBytes, SPAN);
    inside = Floats.allocate(grid.length(1));
    for (int y = 0; y < grid.size().height(); y++) {
      inside.slice(grid.origin + y * grid.pitch, grid.size().width()).fill(_ -> 1);
    }
  }

  /** The floats that hold the bits of this many planes. */
  public int length(int planes) {
    return planes * spans * Lanes.COUNT;
  }

  /** Replaces each value by max(value, 0), and writes the bits. */
  public void rectify(Floats values, Floats bits) {
    try (Pins pins = new Pins()) {
      int planes = grid.planesIn(values);
      long plane = pins.address(values, grid.length(planes));
      long to = pins.address(bits, length(planes));
      long pixels = pins.address(inside, grid.length(1));
      for (int done = 0; done < planes; done++, plane += planeBytes) {
        for (int at = 0; at < planeBytes; at += SPAN, to += Lanes.BYTES) {
          rectify(plane + at, pixels + at, Math.min(SPAN, planeBytes - at), to);
        }
      }
    }
  }

  /** Clears the gradient wherever {@link #rectify} let nothing pass. */
  public void carryBack(Floats bits, Floats gradient) {
    try (Pins pins = new Pins()) {
      int planes = grid.planesIn(gradient);
      long plane = pins.address(gradient, grid.length(planes));
      long from = pins.address(bits, length(planes));
      for (int done = 0; done < planes; done++, plane += planeBytes) {
        for (int at = 0; at < planeBytes; at += SPAN, from += Lanes.BYTES) {
          carryBack(from, plane + at, Math.min(SPAN, planeBytes - at));
        }
      }
    }
  }

  /** A float is positive if its bits are, as an int. */
  private static void rectify(long values, long pixels, int length, long to) {
    IntVector none = Lanes.all(0).reinterpretAsInts();
    IntVector bits = none;
    for (int at = 0, bit = 1; at < length; at += Lanes.BYTES, bit <<= 1) {
      IntVector value = Lanes.load(values + at).reinterpretAsInts();
      VectorMask<Integer> open = none.lt(value.min(Lanes.load(pixels + at).reinterpretAsInts()));
      Lanes.store(none.blend(value, open).reinterpretAsFloats(), values + at);
      bits = bits.or(none.blend(bit, open));
    }
    Lanes.store(bits.reinterpretAsFloats(), to);
  }

  private static void carryBack(long from, long gradient, int length) {
    IntVector bits = Lanes.load(from).reinterpretAsInts();
    for (int at = 0; at < length; at += Lanes.BYTES) {
      IntVector value = Lanes.load(gradient + at).reinterpretAsInts();
      Lanes.store(value.and(bits.and(1).neg()).reinterpretAsFloats(), gradient + at);
      bits = bits.lanewise(VectorOperators.LSHR, 1);
    }
  }
}
