package org.lightloop.device.sim.diffractive.table;

import org.lightloop.api.BadInputException;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;

/** The SLM: the phase that a picture gives each pixel of the lit window. */
final class Panel {
  private static final int LEVELS = 256;

  private final Size size;
  private final float[] response = new float[LEVELS];

  /** For each lit pixel, its index in the panel and the phase of the panel's shape there. */
  private final int[] pixels;

  private final float[] shape;

  Panel(PanelSettings settings, Size window) {
    size =
        settings.size().isEmpty()
            ? window
            : new Size(settings.size().get(1), settings.size().get(0));
    int left = (size.width() - window.width()) / 2 + settings.offset().get(0);
    int top = (size.height() - window.height()) / 2 + settings.offset().get(1);
    if (Math.min(left, top) < 0
        || left + window.width() > size.width()
        || top + window.height() > size.height()) {
      throw new BadInputException(
          "the table's window of " + window + " pixels does not lie within its SLM of " + size);
    }
    for (int level = 0; level < LEVELS; level++) {
      double steps =
          settings.turns() * LEVELS * StrictMath.pow((double) level / LEVELS, settings.gamma());
      response[level] = (float) steps * (float) (Math.TAU / LEVELS);
    }
    pixels = new int[window.pixels()];
    shape = new float[pixels.length];
    for (int i = 0; i < pixels.length; i++) {
      int row = top + i / window.width();
      int column = left + i % window.width();
      double x = (2.0 * column + 1) / size.width() - 1;
      double y = (2.0 * row + 1) / size.height() - 1;
      pixels[i] = row * size.width() + column;
      shape[i] = (float) (Math.TAU * settings.warp() * (x * x - y * y));
    }
  }

  Size size() {
    return size;
  }

  float radians(GreyFrame picture, int litPixel) {
    return response[Byte.toUnsignedInt(picture.levels()[pixels[litPixel]])] + shape[litPixel];
  }
}
