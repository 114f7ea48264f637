package org.lightloop.device.monitor;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;
import org.lightloop.imaging.Area;
import org.lightloop.slm.LookUpFile;
import org.lightloop.slm.PictureFile;

/** Makes the screen's content from a picture: place it, add the correction, wrap, then look up. */
final class Composer {
  private final Size mode;
  private final Area area;
  private final byte[] table = new byte[LookUpFile.LEVELS];
  private final byte[] correction;
  private final byte[] screen;

  Composer(MonitorSettings settings) {
    mode = settings.mode();
    area = settings.region().on(mode);
    correction = new byte[mode.pixels()];
    screen = new byte[mode.pixels()];
    int twoPi = settings.twoPi().orElse(table.length);
    int[] greys =
        settings
            .lut()
            .map(Composer::greys)
            .orElse(
                IntStream.range(0, table.length).map(at -> at * twoPi / table.length).toArray());
    for (int level = 0; level < table.length; level++) {
      table[level] = (byte) greys[level];
    }
    settings.correction().ifPresent(file -> placeCorrection(file, settings.correctionX()));
    for (int at = 0; at < screen.length; at++) {
      screen[at] = table[correction[at] & 0xFF];
    }
  }

  Area area() {
    return area;
  }

  /** Changes with the content of the table or the correction. */
  int digest() {
    return 31 * Arrays.hashCode(table) + Arrays.hashCode(correction);
  }

  /** The whole screen, until the next call. Outside the region, the picture counts as level 0. */
  byte[] compose(GreyFrame picture) {
    byte[] levels = picture.levels();
    int width = area.size().width();
    for (int row = 0; row < area.size().height(); row++) {
      int start = area.row(row) * mode.width();
      for (int column = 0; column < width; column++) {
        int at = start + area.column(column);
        screen[at] = table[(levels[row * width + column] + correction[at]) & 0xFF];
      }
    }
    return screen;
  }

  private static int[] greys(Path file) {
    int[] greys = LookUpFile.read(file);
    int top = IntStream.of(greys).max().orElseThrow();
    if (top > 255) {
      throw new BadInputException(
          "%s goes up to %s, and a monitor takes grey levels up to 255; it may be meant for a panel's own controller"
              .formatted(file, top));
    }
    return greys;
  }

  private void placeCorrection(Path file, int left) {
    GreyFrame bitmap = PictureFile.read(file);
    int width = bitmap.size().width();
    int height = bitmap.size().height();
    if (left + width > mode.width() || height > mode.height()) {
      throw new BadInputException(
          "%s has %s pixels, which do not fit a screen of %s from column %s"
              .formatted(file, bitmap.size(), mode, left));
    } else if (area.x() < left
        || area.x() + area.size().width() > left + width
        || area.y() + area.size().height() > height) {
      throw new BadInputException(
          "%s covers %s columns from %s and %s rows; set 'region' to lie within them"
              .formatted(file, width, left, height));
    }
    for (int row = 0; row < height; row++) {
      System.arraycopy(bitmap.levels(), row * width, correction, row * mode.width() + left, width);
    }
  }
}
