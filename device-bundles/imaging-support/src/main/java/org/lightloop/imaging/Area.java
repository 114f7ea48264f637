package org.lightloop.imaging;

import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Size;

/** A {@link Region} that fits its device. */
public record Area(int x, int y, Size size, boolean flipX, boolean flipY) {
  /** The device's column for a column of the picture. */
  public int column(int column) {
    return x + (flipX ? size.width() - 1 - column : column);
  }

  /** The device's row for a row of the picture. */
  public int row(int row) {
    return y + (flipY ? size.height() - 1 - row : row);
  }

  /** Refuses a picture of another size. */
  public void require(Size picture) {
    if (!picture.equals(size)) {
      throw new BadInputException("a region of " + size + " pixels cannot show " + picture);
    }
  }
}
