package org.lightloop.datasets;

import java.util.List;
import org.lightloop.api.data.DataArray;

/**
 * One picture or vector, left in the array that it was read with.
 *
 * @param offset the index of its first value
 * @param scale multiplies the stored values
 */
public record Sample(DataArray source, int offset, List<Integer> shape, float scale) {
  public static Sample of(float[] values, List<Integer> shape) {
    return new Sample(DataArray.of(values, values.length), 0, shape, 1);
  }

  public int length() {
    return lengthOf(shape);
  }

  static int lengthOf(List<Integer> shape) {
    return shape.stream().reduce(1, Math::multiplyExact);
  }

  public float[] values() {
    float[] values = new float[length()];
    for (int at = 0; at < values.length; at++) {
      values[at] = (float) source.real(offset + at) * scale;
    }
    return values;
  }

  /** This picture as a square, each pixel the mean of the area that it covers. */
  Sample resized(int side) {
    int height = shape.get(0);
    int width = shape.get(1);
    return height == side && width == side
        ? this
        : of(
            resizeAndTranspose(resizeAndTranspose(values(), width, side), height, side),
            List.of(side, side));
  }

  private static float[] resizeAndTranspose(float[] values, int width, int side) {
    int rows = values.length / width;
    double step = (double) width / side;
    float[] result = new float[side * rows];
    for (int row = 0; row < rows; row++) {
      for (int to = 0; to < side; to++) {
        double sum = 0;
        for (int from = (int) (to * step); from < Math.min(width, (to + 1) * step); from++) {
          double overlap = Math.min(from + 1, (to + 1) * step) - Math.max(from, to * step);
          sum += overlap * values[row * width + from];
        }
        result[to * rows + row] = (float) (sum / step);
      }
    }
    return result;
  }
}
