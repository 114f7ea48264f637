package org.lightloop.compute.kernel;

import jdk.incubator.vector.VectorMask;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Size;

/** Converts between binary frames and floats. */
public final class Bits {
  private Bits() {}

  /** The frame whose pixels are on where {@code values} are above {@code level}. */
  public static BitFrame above(Floats values, float level, Size size) {
    try (Pins pins = new Pins()) {
      int n = size.pixels();
      long at = pins.address(values, n);
      BitFrame frame = BitFrame.dark(size);
      long[] words = frame.words();
      for (int i = 0; i < n; i += Lanes.COUNT) {
        words[i >>> 6] |= Lanes.all(level).lt(Lanes.load(at, i, n)).toLong() << i;
      }
      words[words.length - 1] &= -1L >>> -n;
      return frame;
    }
  }

  /** Writes 1 for each pixel that is on and 0 for the others. */
  public static void unpack(BitFrame frame, Floats to) {
    try (Pins pins = new Pins()) {
      int n = frame.size().pixels();
      long at = pins.address(to, n);
      long[] words = frame.words();
      for (int i = 0; i < n; i += Lanes.COUNT) {
        Lanes.store(
            Lanes.all(0).blend(1, VectorMask.fromLong(Lanes.SPECIES, words[i >>> 6] >>> i)),
            at,
            i,
            n);
      }
    }
  }
}
