package org.lightloop.device.sim.diffractive.table;

import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Size;
import org.lightloop.compute.kernel.Bits;

/** The DMD, imaged on the SLM through an iris that averages the mirrors over each SLM pixel. */
final class Mirrors {
  private static final int SAMPLES_ACROSS = 3;
  private static final int SAMPLES = SAMPLES_ACROSS * SAMPLES_ACROSS;

  private final Size size;

  /** The mirror under each sample of each lit pixel, or -1; none if the mirrors are the pixels. */
  private final int[] samples;

  Mirrors(TableSettings settings, Size window) {
    size = Grids.size(settings.dmd(), window);
    samples = new int[settings.dmd().size().isEmpty() ? 0 : SAMPLES * window.pixels()];
    AffineTransform map = Grids.onto(settings.dmd(), window, settings.pitch());
    Point2D.Double at = new Point2D.Double();
    for (int i = 0; i < samples.length; i++) {
      int pixel = i / SAMPLES;
      int row = pixel / window.width();
      int down = i % SAMPLES / SAMPLES_ACROSS;
      at.setLocation(
          pixel % window.width() + (i % SAMPLES_ACROSS + 0.5) / SAMPLES_ACROSS,
          row + (down + 0.5) / SAMPLES_ACROSS);
      map.transform(at, at);
      boolean inside = at.x >= 0 && at.y >= 0 && at.x < size.width() && at.y < size.height();
      samples[i] = inside ? (int) at.y * size.width() + (int) at.x : -1;
    }
  }

  Size size() {
    return size;
  }

  /** Writes the amplitude on each lit SLM pixel. */
  void image(BitFrame pattern, Floats amplitude) {
    if (samples.length == 0) {
      Bits.unpack(pattern, amplitude);
      return;
    }
    long[] words = pattern.words();
    for (int pixel = 0, at = 0; at < samples.length; pixel++) {
      long on = 0;
      for (int end = at + SAMPLES; at < end; at++) {
        on += samples[at] < 0 ? 0 : words[samples[at] >>> 6] >>> samples[at] & 1;
      }
      amplitude.set(pixel, on / (float) SAMPLES);
    }
  }
}
