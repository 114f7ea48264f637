package org.lightloop.model.spiking.bench;

import java.util.stream.IntStream;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Size;

/** The mirrors that light a window, and the window's pixel for each. */
public final class Footprint {
  private final Size dmd;
  private final int[] mirrors;
  private final int[] pixels;

  public Footprint(Size window, Affine toDmd, Size dmd) {
    this.dmd = dmd;
    Point centre = toDmd.apply(Frames.middle(window));
    Point reach = toDmd.reach(Math.max(window.width(), window.height()));
    Affine back = toDmd.inverse();
    IntStream.Builder mirrorList = IntStream.builder();
    IntStream.Builder pixelList = IntStream.builder();
    double right = Math.min(dmd.width(), centre.x() + reach.x());
    double bottom = Math.min(dmd.height(), centre.y() + reach.y());
    for (int row = (int) Math.max(0, centre.y() - reach.y()); row < bottom; row++) {
      for (int column = (int) Math.max(0, centre.x() - reach.x()); column < right; column++) {
        Point at = back.apply(new Point(column + 0.5, row + 0.5));
        if (at.x() >= 0 && at.y() >= 0 && at.x() < window.width() && at.y() < window.height()) {
          mirrorList.add(row * dmd.width() + column);
          pixelList.add((int) at.y() * window.width() + (int) at.x());
        }
      }
    }
    mirrors = mirrorList.build().toArray();
    pixels = pixelList.build().toArray();
  }

  /** The DMD's frame for a pattern of the window; all other mirrors are off. */
  public BitFrame place(BitFrame pattern) {
    BitFrame frame = BitFrame.dark(dmd);
    long[] from = pattern.words();
    long[] to = frame.words();
    for (int i = 0; i < mirrors.length; i++) {
      to[mirrors[i] >>> 6] |= (from[pixels[i] >>> 6] >>> pixels[i] & 1) << mirrors[i];
    }
    return frame;
  }
}
