package org.lightloop.device.sim.diffractive.table;

import java.awt.geom.AffineTransform;
import java.awt.geom.NoninvertibleTransformException;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Size;

/** The sensor's pixels. Only the rectangle that holds the lit window is simulated. */
final class SensorFace {
  private final Size size;
  private final Size window;
  private final int left;
  private final int top;
  private final Size lit;

  /** For each lit pixel, the top left corner of its cell in the window, or -1 if it is outside. */
  private final int[] corners;

  private final float[] rights;
  private final float[] downs;

  SensorFace(TableSettings settings, Size window) {
    this.window = window;
    size = Grids.size(settings.sensor(), window);
    AffineTransform map = Grids.onto(settings.sensor(), window, settings.pitch());
    Rectangle2D area =
        map.createTransformedShape(new Rectangle2D.Double(0, 0, window.width(), window.height()))
            .getBounds2D()
            .createIntersection(new Rectangle2D.Double(0, 0, size.width(), size.height()));
    if (area.isEmpty()) {
      throw new BadInputException("the table's beam misses its sensor; lower sensor.offset");
    }
    left = (int) area.getMinX();
    top = (int) area.getMinY();
    lit = new Size((int) Math.ceil(area.getMaxY()) - top, (int) Math.ceil(area.getMaxX()) - left);
    corners = new int[settings.sensor().size().isEmpty() ? 0 : lit.pixels()];
    rights = new float[corners.length];
    downs = new float[corners.length];
    try {
      locate(map.createInverse());
    } catch (NoninvertibleTransformException e) {
      throw new IllegalStateException("a pitch is never zero", e);
    }
  }

  private void locate(AffineTransform toWindow) {
    Point2D.Double at = new Point2D.Double();
    for (int i = 0; i < corners.length; i++) {
      int row = i / lit.width();
      at.setLocation(left + i % lit.width() + 0.5, top + row + 0.5);
      toWindow.transform(at, at);
      boolean inside = at.x >= 0 && at.y >= 0 && at.x < window.width() && at.y < window.height();
      int x = Math.clamp((int) (at.x - 0.5), 0, window.width() - 2);
      int y = Math.clamp((int) (at.y - 0.5), 0, window.height() - 2);
      corners[i] = inside ? y * window.width() + x : -1;
      rights[i] = (float) Math.clamp(at.x - 0.5 - x, 0, 1);
      downs[i] = (float) Math.clamp(at.y - 0.5 - y, 0, 1);
    }
  }

  Size size() {
    return size;
  }

  Size lit() {
    return lit;
  }

  /** The intensity on each lit pixel: {@code picture} itself, or {@code spare} filled. */
  Floats sample(Floats picture, Floats spare) {
    if (corners.length == 0) {
      return picture;
    }
    for (int i = 0; i < corners.length; i++) {
      float value = 0;
      if (corners[i] >= 0) {
        float upper = between(picture, corners[i], rights[i]);
        value =
            upper + (between(picture, corners[i] + window.width(), rights[i]) - upper) * downs[i];
      }
      spare.set(i, value);
    }
    return spare;
  }

  private static float between(Floats picture, int first, float share) {
    return picture.get(first) + (picture.get(first + 1) - picture.get(first)) * share;
  }

  /** The whole sensor's frame, given that of its lit pixels. */
  BitFrame whole(BitFrame spikes) {
    if (lit.equals(size)) {
      return spikes;
    }
    BitFrame frame = BitFrame.dark(size);
    long[] words = spikes.words();
    for (int word = 0; word < words.length; word++) {
      for (long rest = words[word]; rest != 0; rest &= rest - 1) {
        int pixel = word * Long.SIZE + Long.numberOfTrailingZeros(rest);
        frame.turnOn((top + pixel / lit.width()) * size.width() + left + pixel % lit.width());
      }
    }
    return frame;
  }
}
