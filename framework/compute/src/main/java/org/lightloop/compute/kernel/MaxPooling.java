package org.lightloop.compute.kernel;

import static org.lightloop.compute.kernel.Addresses.bytes;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorMask;
import org.lightloop.api.data.Floats;

/** The greatest value of each 2 x 2 or 2 x 2 x 2 cell, with the channels last. */
public final class MaxPooling {
  private final Lattice fine;
  private final Lattice coarse;
  private final int channels;

  /** The byte offset of each pixel of a cell. */
  private final long[] cell;

  public MaxPooling(Lattice fine, int channels) {
    this.fine = fine;
    this.channels = channels;
    coarse = fine.halved();
    cell = new long[4 * fine.cellDepth()];
    Arrays.setAll(
        cell,
        k -> fine.rowOffset(k / 4 * fine.height() + k / 2 % 2, channels) + k % 2 * bytes(channels));
  }

  public void apply(Floats input, Floats output) {
    try (Pins pins = new Pins()) {
      long from = pins.address(input, fine, channels);
      long to = pins.address(output, coarse, channels);
      Cores.forEach(
          coarse.rows(),
          row -> poolRow(from + fineOffset(row), to + coarse.rowOffset(row, channels)));
    }
  }

  /** Adds each cell's gradient to the first of its greatest values. */
  public void addGradient(Floats input, Floats output, Floats gradient, Floats inputGradient) {
    try (Pins pins = new Pins()) {
      long x = pins.address(input, fine, channels);
      long y = pins.address(output, coarse, channels);
      long from = pins.address(gradient, coarse, channels);
      long to = pins.address(inputGradient, fine, channels);
      Cores.forEach(
          coarse.rows(),
          row -> {
            long offset = coarse.rowOffset(row, channels);
            routeRow(x + fineOffset(row), y + offset, from + offset, to + fineOffset(row));
          });
    }
  }

  private long fineOffset(int row) {
    int slice = row / coarse.height() * fine.cellDepth();
    return fine.rowOffset(slice * fine.height() + row % coarse.height() * 2, channels);
  }

  private void poolRow(long from, long to) {
    int n = channels;
    for (long at = 0; at < coarse.width() * bytes(n); at += bytes(n)) {
      for (int c = 0; c < n; c += Lanes.COUNT) {
        FloatVector greatest = Lanes.load(from + 2 * at, c, n);
        for (int k = 1; k < cell.length; k++) {
          greatest = greatest.max(Lanes.load(from + 2 * at + cell[k], c, n));
        }
        Lanes.store(greatest, to + at, c, n);
      }
    }
  }

  private void routeRow(long x, long y, long from, long to) {
    int n = channels;
    for (long at = 0; at < coarse.width() * bytes(n); at += bytes(n)) {
      for (int c = 0; c < n; c += Lanes.COUNT) {
        FloatVector greatest = Lanes.load(y + at, c, n);
        FloatVector left = Lanes.load(from + at, c, n);
        for (long pixel : cell) {
          VectorMask<Float> chosen = Lanes.load(x + 2 * at + pixel, c, n).eq(greatest);
          Lanes.addTo(Lanes.all(0).blend(left, chosen), to + 2 * at + pixel, c, n);
          left = left.blend(0, chosen);
        }
      }
    }
  }
}
