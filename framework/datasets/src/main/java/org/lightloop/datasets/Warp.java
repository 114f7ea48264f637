package org.lightloop.datasets;

/**
 * A smooth map of a picture: each knot of a coarse grid says where its pixel comes from, and the
 * pixels between knots follow linearly.
 */
final class Warp {
  /** Knots along each side. The outer ones lie on the picture's edges. */
  static final int KNOTS = 4;

  private final float[] across = new float[KNOTS * KNOTS];
  private final float[] down = new float[KNOTS * KNOTS];

  /** Knots are numbered row by row. */
  void setSource(int knot, double x, double y) {
    across[knot] = (float) x;
    down[knot] = (float) y;
  }

  /** A moved copy, by bilinear interpolation. The picture's edge continues outwards. */
  float[] apply(float[] picture, int width) {
    int height = picture.length / width;
    float[] moved = new float[picture.length];
    float[][] xs = alongRows(across, width);
    float[][] ys = alongRows(down, width);
    for (int row = 0; row < height; row++) {
      float place = place(row, height);
      int above = Math.min((int) place, KNOTS - 2);
      for (int column = 0; column < width; column++) {
        float x = between(xs[above][column], xs[above + 1][column], place - above);
        float y = between(ys[above][column], ys[above + 1][column], place - above);
        moved[row * width + column] =
            at(picture, width, within(x, width - 1), within(y, height - 1));
      }
    }
    return moved;
  }

  /** For each row of knots, a value for each column of pixels. */
  private static float[][] alongRows(float[] knots, int width) {
    float[][] rows = new float[KNOTS][width];
    for (int column = 0; column < width; column++) {
      float place = place(column, width);
      int left = Math.min((int) place, KNOTS - 2);
      for (int row = 0, knot = left; row < KNOTS; row++, knot += KNOTS) {
        rows[row][column] = between(knots[knot], knots[knot + 1], place - left);
      }
    }
    return rows;
  }

  private static float place(int pixel, int side) {
    return pixel * (KNOTS - 1f) / Math.max(1, side - 1);
  }

  private static float at(float[] picture, int width, float x, float y) {
    int left = (int) x;
    int top = (int) y;
    int right = Math.min(left + 1, width - 1);
    int upper = top * width;
    int lower = Math.min(upper + width, picture.length - width);
    return between(
        between(picture[upper + left], picture[upper + right], x - left),
        between(picture[lower + left], picture[lower + right], x - left),
        y - top);
  }

  /** Not Math.clamp: no pixel needs its checks of the bounds, signed zeros and NaN. */
  private static float within(float value, int last) {
    return value < 0 ? 0 : value > last ? last : value;
  }

  private static float between(float a, float b, float share) {
    return a + share * (b - a);
  }
}
