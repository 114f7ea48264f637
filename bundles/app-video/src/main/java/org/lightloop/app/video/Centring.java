package org.lightloop.app.video;

import java.util.List;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Size;

/**
 * A square view that follows the subject. Sideways it keeps to each frame's centroid. Its height
 * and zoom follow slowly, so that jumping and bending stay in the picture as movement.
 */
record Centring(List<Silhouette> clip, StackSettings settings) {
  /** The frames over which height and zoom are averaged: three seconds of ordinary video. */
  private static final int STEADY_FRAMES = 75;

  /** The share of each pixel that the subject covers, from 0 to 255, by bilinear interpolation. */
  byte[] view(int frame) {
    int first = Math.clamp(frame - STEADY_FRAMES / 2, 0, Math.max(0, clip.size() - STEADY_FRAMES));
    List<Silhouette> near = clip.subList(first, Math.min(clip.size(), first + STEADY_FRAMES));
    double row = near.stream().mapToDouble(Silhouette::row).average().orElseThrow();
    double height = near.stream().mapToInt(Silhouette::height).average().orElseThrow();
    int side = settings.side();
    double zoom = settings.field() * height / side;
    double top = row - zoom * (side - 1) / 2;
    double left = clip.get(frame).column() - zoom * (side - 1) / 2;
    BitFrame mask = clip.get(frame).mask();
    byte[] view = new byte[side * side];
    for (int y = 0; y < side; y++) {
      int above = (int) Math.floor(top + y * zoom);
      double down = top + y * zoom - above;
      for (int x = 0; x < side; x++) {
        double upper = along(mask, above, left + x * zoom);
        double lower = along(mask, above + 1, left + x * zoom);
        view[y * side + x] = (byte) (int) (255 * (upper + down * (lower - upper)) + 0.5);
      }
    }
    return view;
  }

  private static double along(BitFrame mask, int row, double column) {
    int before = (int) Math.floor(column);
    int first = covered(mask, row, before);
    return first + (column - before) * (covered(mask, row, before + 1) - first);
  }

  private static int covered(BitFrame mask, int row, int column) {
    Size size = mask.size();
    boolean inside = row >= 0 && row < size.height() && column >= 0 && column < size.width();
    return inside && mask.isOn(row * size.width() + column) ? 1 : 0;
  }
}
