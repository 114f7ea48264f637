package org.lightloop.model.spiking.calibration;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.lightloop.api.device.Size;
import org.lightloop.model.spiking.bench.Bisection;
import org.lightloop.model.spiking.bench.Frames;
import org.lightloop.model.spiking.bench.Point;

/** Finds the one patch of light in a picture, whatever stray spikes there are around it. */
final class Blob {
  /** A patch ends within this many of its median distances from its middle. */
  private static final double REACH = 3;

  private Blob() {}

  /** The centre of the patch's light; empty for a dark picture. */
  static Optional<Point> centre(float[] picture, Size size) {
    int[] lit = IntStream.range(0, picture.length).filter(pixel -> picture[pixel] > 0).toArray();
    if (lit.length == 0) {
      return Optional.empty();
    }
    Point middle =
        new Point(
            median(picture, lit, pixel -> Frames.centreOf(pixel, size).x()),
            median(picture, lit, pixel -> Frames.centreOf(pixel, size).y()));
    double reach =
        1 + REACH * median(picture, lit, pixel -> Frames.centreOf(pixel, size).distanceTo(middle));
    double light = 0;
    double x = 0;
    double y = 0;
    for (int pixel : lit) {
      Point at = Frames.centreOf(pixel, size);
      if (at.distanceTo(middle) <= reach) {
        light += picture[pixel];
        x += picture[pixel] * at.x();
        y += picture[pixel] * at.y();
      }
    }
    return Optional.of(new Point(x / light, y / light));
  }

  /** The value that half of the light in these {@code pixels} has less of, to a thousandth. */
  static double median(float[] picture, int[] pixels, IntToDoubleFunction valueAt) {
    double[] values = IntStream.of(pixels).mapToDouble(valueAt).toArray();
    double half = IntStream.of(pixels).mapToDouble(pixel -> picture[pixel]).sum() / 2;
    return new Bisection(0, Arrays.stream(values).max().orElseThrow())
        .narrowed(
            10,
            limit -> {
              double below = 0;
              for (int i = 0; i < values.length; i++) {
                below += values[i] < limit ? picture[pixels[i]] : 0;
              }
              return below < half;
            })
        .high();
  }
}
