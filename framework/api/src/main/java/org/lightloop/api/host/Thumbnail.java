package org.lightloop.api.host;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.lightloop.api.device.Size;

/** A picture made small enough to publish several times a second. */
public final class Thumbnail {
  private static final int LONGEST_SIDE = 192;
  private static final int SAMPLES_ACROSS = 4;

  private final Size original;
  private final int height;
  private final int width;
  private final float[] values;

  /** Averages a few pixels of each square block; {@code pixel} counts row by row. */
  public Thumbnail(Size size, IntToDoubleFunction pixel) {
    int block = Math.ceilDiv(Math.max(size.height(), size.width()), LONGEST_SIDE);
    int stride = Math.ceilDiv(block, SAMPLES_ACROSS);
    original = size;
    height = Math.ceilDiv(size.height(), block);
    width = Math.ceilDiv(size.width(), block);
    values = new float[height * width];
    for (int at = 0; at < values.length; at++) {
      int top = at / width * block;
      int left = at % width * block;
      double sum = 0;
      int count = 0;
      for (int y = top; y < Math.min(top + block, size.height()); y += stride) {
        for (int x = left; x < Math.min(left + block, size.width()); x += stride) {
          sum += pixel.applyAsDouble(y * size.width() + x);
          count++;
        }
      }
      values[at] = (float) (sum / count);
    }
  }

  /** The least finite value, or 0 if none is below that. */
  public double low() {
    return finiteValues().reduce(0, Math::min);
  }

  /** The greatest finite value, or 0 if none is above that. */
  public double high() {
    return finiteValues().reduce(0, Math::max);
  }

  /**
   * The form on preview topics: a byte for each pixel, 0 at {@code low} and 255 at {@code high}.
   */
  public Map<String, Object> toJson(double low, double high) {
    byte[] levels = new byte[values.length];
    for (int at = 0; at < levels.length; at++) {
      levels[at] = (byte) Math.clamp(Math.round(255 * (values[at] - low) / (high - low)), 0, 255);
    }
    return Map.of(
        "height", height,
        "width", width,
        "original", List.of(original.height(), original.width()),
        "low", low,
        "high", high,
        "levels", Base64.getEncoder().encodeToString(levels));
  }

  private DoubleStream finiteValues() {
    return IntStream.range(0, values.length).mapToDouble(at -> values[at]).filter(Double::isFinite);
  }
}
