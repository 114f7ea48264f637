package org.lightloop.app.video;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Size;
import org.lightloop.api.report.Figure;

/** One case: a binary picture of events, or a block of binary silhouettes. */
record Stack(List<BitFrame> planes) {
  static BitFrame plane(Size size, IntPredicate lit) {
    BitFrame plane = BitFrame.dark(size);
    for (int pixel = 0, pixels = size.pixels(); pixel < pixels; pixel++) {
      if (lit.test(pixel)) {
        plane.turnOn(pixel);
      }
    }
    return plane;
  }

  boolean isDark() {
    return planes.stream().allMatch(plane -> plane.countOn() == 0);
  }

  /** The mean of its planes. */
  Figure.Picture picture() {
    Size size = planes.getFirst().size();
    float[] values = new float[size.pixels()];
    for (BitFrame plane : planes) {
      BitSet.valueOf(plane.words()).stream().forEach(pixel -> values[pixel] += 1f / planes.size());
    }
    return new Figure.Picture(size.height(), size.width(), values, Figure.Palette.INTENSITY);
  }
}
