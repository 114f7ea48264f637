package org.lightloop.formats;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/** Pen strokes, which become a centred bitmap of light on dark like the published ones. */
record Drawing(List<Stroke> strokes) {
  static final int SIDE = 28;

  private static final double DRAWN_SIDE = 23.5;
  private static final double PEN_RADIUS = 0.74;

  /** The points of one line. */
  record Stroke(double[] x, double[] y) {}

  byte[] bitmap() {
    DoubleSummaryStatistics across = extent(Stroke::x);
    DoubleSummaryStatistics down = extent(Stroke::y);
    double span = Math.max(across.getMax() - across.getMin(), down.getMax() - down.getMin());
    double scale = span > Float.MIN_NORMAL ? DRAWN_SIDE / span : 0;
    byte[] pixels = new byte[SIDE * SIDE];
    for (Stroke stroke : strokes) {
      double[] x = placed(stroke.x(), across, scale);
      double[] y = placed(stroke.y(), down, scale);
      for (int to = 0; to < x.length; to++) {
        int from = Math.max(0, to - 1);
        drawSegment(pixels, x[from], y[from], x[to], y[to]);
      }
    }
    return pixels;
  }

  private DoubleSummaryStatistics extent(Function<Stroke, double[]> axis) {
    return strokes.stream().map(axis).flatMapToDouble(DoubleStream::of).summaryStatistics();
  }

  private static double[] placed(double[] values, DoubleSummaryStatistics extent, double scale) {
    double middle = (extent.getMin() + extent.getMax()) / 2;
    return DoubleStream.of(values).map(at -> (at - middle) * scale + (SIDE - 1) / 2.0).toArray();
  }

  private static void drawSegment(byte[] pixels, double x0, double y0, double x1, double y1) {
    double dx = x1 - x0;
    double dy = y1 - y0;
    double lengthSquared = dx * dx + dy * dy + Double.MIN_NORMAL;
    for (int y = firstPixel(y0, y1); y <= lastPixel(y0, y1); y++) {
      for (int x = firstPixel(x0, x1); x <= lastPixel(x0, x1); x++) {
        double along = Math.clamp(((x - x0) * dx + (y - y0) * dy) / lengthSquared, 0, 1);
        double offX = x0 + along * dx - x;
        double offY = y0 + along * dy - y;
        double cover = Math.clamp(PEN_RADIUS + 0.5 - Math.sqrt(offX * offX + offY * offY), 0, 1);
        int at = y * SIDE + x;
        pixels[at] = (byte) Math.max(Byte.toUnsignedInt(pixels[at]), Math.round(255 * cover));
      }
    }
  }

  private static int firstPixel(double a, double b) {
    return Math.max(0, (int) Math.min(a, b) - 1);
  }

  private static int lastPixel(double a, double b) {
    return Math.min(SIDE - 1, (int) Math.max(a, b) + 2);
  }
}
