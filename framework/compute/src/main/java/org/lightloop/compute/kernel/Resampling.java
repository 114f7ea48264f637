package org.lightloop.compute.kernel;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.Size;

/**
 * A picture as a slightly shifted and turned sensor sees it, by bilinear interpolation. Beyond the
 * edge, the edge pixel stands in. Immutable.
 */
public final class Resampling {
  /** The four corners of each bilinear cell. */
  public static final int TAPS = 4;

  private final Size size;
  private final Pose pose;
  private final Floats weights;

  /** For each tap, triples of target index, source index and length; long at small angles. */
  private final int[][] runs = new int[TAPS][];

  /** The sensor's centre in pixels from the picture's centre, and its angle in radians. */
  public record Pose(double down, double right, double angle) {}

  public Resampling(Size size, Pose pose) {
    this.size = size;
    this.pose = pose;
    int n = size.pixels();
    weights = Floats.allocate(TAPS * n);
    int[][] sources = new int[TAPS][n];
    forEachPixel(
        (pixel, y, x) -> {
          int top = (int) Math.floor(y);
          int left = (int) Math.floor(x);
          for (int tap = 0; tap < TAPS; tap++) {
            weights.set(
                tap * n + pixel, (float) (share(y - top, tap >> 1) * share(x - left, tap & 1)));
            sources[tap][pixel] =
                Math.clamp(top + (tap >> 1), 0, size.height() - 1) * size.width()
                    + Math.clamp(left + (tap & 1), 0, size.width() - 1);
          }
        });
    Arrays.setAll(runs, tap -> runsOf(sources[tap]));
  }

  public Pose pose() {
    return pose;
  }

  /** Writes what the sensor sees of {@code picture}. */
  public void apply(Floats picture, Floats seen) {
    try (Pins pins = new Pins()) {
      int n = size.pixels();
      seen.clear();
      for (int tap = 0; tap < TAPS; tap++) {
        addProducts(
            runs[tap],
            pins.address(weights.part(tap, TAPS), n),
            pins.address(picture, n),
            pins.address(seen, n),
            false);
      }
    }
  }

  /** Writes the gradient of the picture, given that of what was seen. */
  public void adjoint(Floats seenGradient, Floats pictureGradient) {
    try (Pins pins = new Pins()) {
      int n = size.pixels();
      pictureGradient.clear();
      for (int tap = 0; tap < TAPS; tap++) {
        addProducts(
            runs[tap],
            pins.address(weights.part(tap, TAPS), n),
            pins.address(seenGradient, n),
            pins.address(pictureGradient, n),
            true);
      }
    }
  }

  /** Adds one picture's part to the gradients of the weights, a plane for each tap. */
  public void addWeightGradient(Floats picture, Floats seenGradient, Floats weightGradient) {
    try (Pins pins = new Pins()) {
      int n = size.pixels();
      for (int tap = 0; tap < TAPS; tap++) {
        long to = pins.address(weightGradient.part(tap, TAPS), n);
        addProducts(runs[tap], pins.address(seenGradient, n), pins.address(picture, n), to, false);
      }
    }
  }

  /** The gradient of the pose, given those of the weights. */
  public Pose poseGradient(Floats weightGradient) {
    int n = size.pixels();
    double centreY = (size.height() - 1) / 2.0 + pose.down();
    double centreX = (size.width() - 1) / 2.0 + pose.right();
    double[] sums = new double[3];
    forEachPixel(
        (pixel, y, x) -> {
          double byY = 0;
          double byX = 0;
          for (int tap = 0; tap < TAPS; tap++) {
            double gradient = weightGradient.get(tap * n + pixel);
            byY += gradient * (2 * (tap >> 1) - 1) * share(x - Math.floor(x), tap & 1);
            byX += gradient * (2 * (tap & 1) - 1) * share(y - Math.floor(y), tap >> 1);
          }
          sums[0] += byY;
          sums[1] += byX;
          sums[2] += byY * (x - centreX) - byX * (y - centreY);
        });
    return new Pose(sums[0], sums[1], sums[2]);
  }

  private interface Position {
    void accept(int pixel, double y, double x);
  }

  private void forEachPixel(Position action) {
    double cos = StrictMath.cos(pose.angle());
    double sin = StrictMath.sin(pose.angle());
    double centreY = (size.height() - 1) / 2.0;
    double centreX = (size.width() - 1) / 2.0;
    for (int row = 0; row < size.height(); row++) {
      for (int column = 0; column < size.width(); column++) {
        double y = row - centreY;
        double x = column - centreX;
        action.accept(
            row * size.width() + column,
            centreY + pose.down() + cos * y + sin * x,
            centreX + pose.right() + cos * x - sin * y);
      }
    }
  }

  private static double share(double fraction, int side) {
    return side == 0 ? 1 - fraction : fraction;
  }

  private static int[] runsOf(int[] sources) {
    IntStream.Builder triples = IntStream.builder();
    for (int start = 0, end = 1; start < sources.length; end++) {
      if (end == sources.length || sources[end] != sources[end - 1] + 1) {
        triples.add(start).add(sources[start]).add(end - start);
        start = end;
      }
    }
    return triples.build().toArray();
  }

  /**
   * {@code to += factors * from}; factors are by target pixel, and {@code back} reverses the map.
   */
  private static void addProducts(int[] runs, long factors, long from, long to, boolean back) {
    for (int run = 0; run < runs.length; run += 3) {
      long target = (long) runs[run] * Float.BYTES;
      long source = (long) runs[run + 1] * Float.BYTES;
      int length = runs[run + 2];
      long fromAt = from + (back ? target : source);
      long toAt = to + (back ? source : target);
      for (int i = 0; i < length; i += Lanes.COUNT) {
        Lanes.addTo(
            Lanes.load(factors + target, i, length).mul(Lanes.load(fromAt, i, length)),
            toAt,
            i,
            length);
      }
    }
  }
}
