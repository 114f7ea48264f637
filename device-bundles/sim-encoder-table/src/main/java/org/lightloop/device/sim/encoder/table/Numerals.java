package org.lightloop.device.sim.encoder.table;

import java.util.Arrays;

/** The digits of the speed limits, as pen strokes in a box 1 wide and 2 high, with y down. */
final class Numerals {
  private Numerals() {}

  /** The x and y of each point along the stroke. */
  static double[] stroke(char digit) {
    return switch (digit) {
      case '0' -> arc(1, 1, 0, 360);
      case '1' -> new double[] {0.2, 0.4, 0.6, 0, 0.6, 2};
      case '2' -> join(arc(0.5, 0.5, 180, 400), new double[] {0, 2, 1, 2});
      case '3' -> join(arc(0.48, 0.48, 200, 450), arc(1.48, 0.52, 270, 520));
      case '4' -> new double[] {0.8, 2, 0.8, 0, 0, 1.4, 1, 1.4};
      case '5' -> join(new double[] {0.95, 0, 0.15, 0}, arc(1.35, 0.65, 225, 510));
      case '7' -> new double[] {0, 0, 1, 0, 0.35, 2};
      case '8' -> join(arc(0.46, 0.46, 90, 450), arc(1.46, 0.54, 270, 630));
      default -> throw new IllegalArgumentException("no sign has the digit " + digit);
    };
  }

  /** How far a point is from a stroke. */
  static double distance(double[] stroke, double x, double y) {
    double least = Double.POSITIVE_INFINITY;
    for (int at = 0; at + 3 < stroke.length; at += 2) {
      double runX = stroke[at + 2] - stroke[at];
      double runY = stroke[at + 3] - stroke[at + 1];
      double offX = x - stroke[at];
      double offY = y - stroke[at + 1];
      double along =
          Math.clamp((offX * runX + offY * runY) / (runX * runX + runY * runY + 1e-12), 0, 1);
      offX -= along * runX;
      offY -= along * runY;
      least = Math.min(least, offX * offX + offY * offY);
    }
    return Math.sqrt(least);
  }

  /** Part of an ellipse as wide as the box, clockwise from its right end. */
  private static double[] arc(double middle, double radius, int fromDegrees, int toDegrees) {
    int steps = 16;
    double[] points = new double[2 * (steps + 1)];
    for (int step = 0; step <= steps; step++) {
      double angle =
          Math.toRadians(fromDegrees + (double) (toDegrees - fromDegrees) * step / steps);
      points[2 * step] = 0.5 + 0.5 * StrictMath.cos(angle);
      points[2 * step + 1] = middle + radius * StrictMath.sin(angle);
    }
    return points;
  }

  private static double[] join(double[] first, double[] second) {
    double[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }
}
