package org.lightloop.imaging;

import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Size;
import org.lightloop.api.settings.Setting;

/** The settings that choose the part of a panel or sensor that the bench uses. */
public record Region(
    @Setting(doc = "The first column.", byDefault = "0", min = 0, max = 16383) int x,
    @Setting(doc = "The first row.", byDefault = "0", min = 0, max = 16383) int y,
    @Setting(doc = "Columns; all the rest if unset.", min = 1, max = 16384) Optional<Integer> width,
    @Setting(doc = "Rows; all the rest if unset.", min = 1, max = 16384) Optional<Integer> height,
    @Setting(doc = "Swaps left and right.", byDefault = "false") boolean flipX,
    @Setting(doc = "Swaps top and bottom.", byDefault = "false") boolean flipY) {

  /**
   * The region on a device of this size.
   *
   * @throws BadInputException if it does not fit
   */
  public Area on(Size device) {
    int columns = width.orElse(Math.max(1, device.width() - x));
    int rows = height.orElse(Math.max(1, device.height() - y));
    if (x + columns > device.width() || y + rows > device.height()) {
      throw new BadInputException(
          "'region' needs %s columns and %s rows, and there are %s and %s"
              .formatted(x + columns, y + rows, device.width(), device.height()));
    }
    return new Area(x, y, new Size(rows, columns), flipX, flipY);
  }
}
