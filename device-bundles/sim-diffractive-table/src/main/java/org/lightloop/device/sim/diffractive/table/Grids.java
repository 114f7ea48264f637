package org.lightloop.device.sim.diffractive.table;

import java.awt.geom.AffineTransform;
import org.lightloop.api.device.Size;
import org.lightloop.api.settings.Length;

/** Where a device's pixels lie. Coordinates are in pixels from a picture's top left corner. */
final class Grids {
  private Grids() {}

  static Size size(GridSettings grid, Size window) {
    return grid.size().isEmpty() ? window : new Size(grid.size().get(1), grid.size().get(0));
  }

  /** From the lit window to the device. */
  static AffineTransform onto(GridSettings grid, Size window, Length slmPitch) {
    Size size = size(grid, window);
    double scale = slmPitch.metres() / grid.pitch().orElse(slmPitch).metres();
    AffineTransform map =
        AffineTransform.getTranslateInstance(
            size.width() / 2.0 + grid.offset().get(0), size.height() / 2.0 + grid.offset().get(1));
    map.rotate(Math.toRadians(grid.angle()));
    map.scale(grid.mirrored() ? -scale : scale, scale);
    map.translate(-window.width() / 2.0, -window.height() / 2.0);
    return map;
  }
}
