package org.lightloop.report;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.lightloop.api.report.Figure;

/** Pictures as PNG files with a palette, for use inside a page. */
final class Png {
  private static final int LEVELS = 256;
  private static final int[] INTENSITY = {0x05050f, 0x3b1466, 0xa8326b, 0xf27c3a, 0xfff6c2};
  private static final int[] PHASE = {0xe8e2e6, 0x5f87bf, 0x2b1740, 0xb8574a, 0xe8e2e6};

  /** Grey, blue, orange and green, each from dark to bright. */
  private static final int[][] OVERLAY = {
    {0x000000, 0xffffff}, {0x0a4a9c, 0x7db8ff}, {0xa84a00, 0xffb866}, {0x0b6e3a, 0x7fe6a8}
  };

  private Png() {}

  static String dataUrl(Figure.Picture picture) {
    boolean cyclic = picture.palette() == Figure.Palette.PHASE;
    BufferedImage image =
        new BufferedImage(
            picture.width(),
            picture.height(),
            BufferedImage.TYPE_BYTE_INDEXED,
            switch (picture.palette()) {
              case INTENSITY -> palette(INTENSITY);
              case PHASE -> palette(PHASE);
              case OVERLAY -> palette(OVERLAY);
            });
    int[] levels = new int[picture.values().length];
    for (int at = 0; at < levels.length; at++) {
      double value = picture.values()[at];
      levels[at] =
          (int)
              Math.round(
                  (LEVELS - 1) * (cyclic ? value - Math.floor(value) : Math.clamp(value, 0, 1)));
    }
    image.getRaster().setPixels(0, 0, picture.width(), picture.height(), levels);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return "data:image/png;base64," + Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  private static IndexColorModel palette(int[]... ramps) {
    int each = LEVELS / ramps.length;
    int[] colours = new int[LEVELS];
    for (int level = 0; level < LEVELS; level++) {
      int[] stops = ramps[level / each];
      double place = level % each * (stops.length - 1.0) / (each - 1);
      int below = Math.min((int) place, stops.length - 2);
      for (int shift = 0; shift < 24; shift += 8) {
        int from = stops[below] >> shift & 0xFF;
        int to = stops[below + 1] >> shift & 0xFF;
        colours[level] |= (int) Math.round(from + (to - from) * (place - below)) << shift;
      }
    }
    return new IndexColorModel(8, LEVELS, colours, 0, false, -1, DataBuffer.TYPE_BYTE);
  }
}
