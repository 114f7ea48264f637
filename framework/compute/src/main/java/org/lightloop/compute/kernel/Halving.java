package org.lightloop.compute.kernel;

import jdk.incubator.vector.FloatVector;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.Size;

/**
 * Moves between planes of a size and of half that size, rounded up. Each direction is the other's
 * adjoint.
 */
public record Halving(Size fine) {
  public Size coarse() {
    return new Size(Math.ceilDiv(fine.height(), 2), Math.ceilDiv(fine.width(), 2));
  }

  /** Adds {@code scale} times the sum of each 2 x 2 cell to its coarse pixel. */
  public void addSums(Floats finePlane, float scale, Floats coarsePlane) {
    long from = Lanes.address(finePlane, fine.pixels());
    long to = Lanes.address(coarsePlane, coarse().pixels());
    int width = fine.width();
    int narrow = coarse().width();
    for (int y = 0; y < fine.height(); y++) {
      long line = from + (long) y * width * Float.BYTES;
      for (int x = 0; x < narrow; x += Lanes.COUNT) {
        FloatVector pairs =
            Lanes.addPairs(
                Lanes.load(line, 2 * x, width), Lanes.load(line, 2 * x + Lanes.COUNT, width));
        Lanes.addTo(pairs.mul(scale), to + (long) (y / 2) * narrow * Float.BYTES, x, narrow);
      }
    }
  }

  /** Adds {@code scale} times each coarse pixel to the four of its cell. */
  public void addCopies(Floats coarsePlane, float scale, Floats finePlane) {
    long from = Lanes.address(coarsePlane, coarse().pixels());
    long to = Lanes.address(finePlane, fine.pixels());
    int width = fine.width();
    int narrow = coarse().width();
    for (int y = 0; y < fine.height(); y++) {
      long line = to + (long) y * width * Float.BYTES;
      for (int x = 0; x < narrow; x += Lanes.COUNT) {
        FloatVector values =
            Lanes.load(from + (long) (y / 2) * narrow * Float.BYTES, x, narrow).mul(scale);
        Lanes.addTo(Lanes.zipLow(values, values), line, 2 * x, width);
        Lanes.addTo(Lanes.zipHigh(values, values), line, 2 * x + Lanes.COUNT, width);
      }
    }
  }
}
