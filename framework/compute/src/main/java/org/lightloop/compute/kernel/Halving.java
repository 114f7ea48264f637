package org.lightloop.compute.kernel;

import jdk.incubator.vector.FloatVector;
import org.lightloop.api.data.Floats;

/**
 * Moves between padded planes and those of half their size. Each direction is the other's adjoint,
 * and reads only pixels. A cell that hangs over an odd edge counts zeros there.
 */
public final class Halving {
  private final PaddedGrid fine;
  private final PaddedGrid coarse;

  public Halving(PaddedGrid fine) {
    this.fine = fine;
    coarse = fine.halved();
  }

  /** Writes {@code scale} times the sum of each 2 x 2 cell, with zeros round the pixels. */
  public void sum(Floats finePlanes, float scale, Floats coarsePlanes) {
    try (Pins pins = new Pins()) {
      int planes = fine.planesIn(finePlanes);
      long from = pins.address(finePlanes, fine.length(planes));
      long to = pins.address(coarsePlanes, coarse.length(planes));
      int height = fine.size().height();
      for (int plane = 0; plane < planes; plane++) {
        coarse.clear(to, plane);
        for (int y = 0; y < height; y += 2) {
          long upper = fine.line(from, plane, y);
          long lower = fine.line(from, plane, Math.min(y + 1, height - 1));
          sumLines(upper, scale, lower, y + 1 < height ? scale : 0, coarse.line(to, plane, y / 2));
        }
      }
    }
  }

  /**
   * Adds {@code scale} times each coarse pixel to the four of its cell.
   *
   * @param afresh whether the fine planes are cleared first
   */
  public void spread(Floats coarsePlanes, float scale, Floats finePlanes, boolean afresh) {
    try (Pins pins = new Pins()) {
      int planes = fine.planesIn(finePlanes);
      long from = pins.address(coarsePlanes, coarse.length(planes));
      long to = pins.address(finePlanes, fine.length(planes));
      for (int plane = 0; plane < planes; plane++) {
        if (afresh) {
          fine.clear(to, plane);
        }
        for (int y = 0; y < fine.size().height(); y++) {
          spreadLine(coarse.line(from, plane, y / 2), scale, fine.line(to, plane, y), afresh);
        }
      }
    }
  }

  private void sumLines(long upper, float upperScale, long lower, float lowerScale, long to) {
    int width = fine.size().width();
    int narrow = coarse.size().width();
    for (int x = 0; x < narrow; x += Lanes.COUNT) {
      FloatVector sums =
          Lanes.loadPairs(upper, 2 * x, width)
              .mul(upperScale)
              .add(Lanes.loadPairs(lower, 2 * x, width).mul(lowerScale));
      Lanes.store(sums, to, x, narrow);
    }
  }

  private void spreadLine(long from, float scale, long to, boolean afresh) {
    int width = fine.size().width();
    for (int x = 0; x < width; x += Lanes.COUNT) {
      // The margin takes the last vector's overhang, whose lanes are not used.
      FloatVector values = Lanes.load(from + Addresses.bytes(x / 2)).mul(scale);
      FloatVector copies = Lanes.zipLow(values, values);
      if (afresh) {
        Lanes.store(copies, to, x, width);
      } else {
        Lanes.addTo(copies, to, x, width);
      }
    }
  }
}
