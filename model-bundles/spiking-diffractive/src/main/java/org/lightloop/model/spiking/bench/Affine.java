package org.lightloop.model.spiking.bench;

import java.util.List;
import org.lightloop.api.data.DataArray;

/** The map from (x, y) to (xx x + xy y + x0, yx x + yy y + y0). */
public record Affine(double xx, double xy, double x0, double yx, double yy, double y0) {
  public static final Affine IDENTITY = new Affine(1, 0, 0, 0, 1, 0);

  /** Magnifies about {@code from}, and takes that point to {@code to}. */
  public static Affine scaling(double scale, Point from, Point to) {
    return new Affine(scale, 0, to.x() - scale * from.x(), 0, scale, to.y() - scale * from.y());
  }

  /** The map with the least squared error. The first points must not lie on one line. */
  public static Affine fit(List<Point> from, List<Point> to) {
    Point start = mean(from);
    Point end = mean(to);
    // The inverse of the first moments' matrix, followed by the second's, is the linear part.
    Affine linear = moments(from, start, from, start).inverse().then(moments(to, end, from, start));
    Point moved = linear.apply(start);
    return linear.then(scaling(1, moved, end));
  }

  private static Point mean(List<Point> points) {
    return new Point(
        points.stream().mapToDouble(Point::x).average().orElseThrow(),
        points.stream().mapToDouble(Point::y).average().orElseThrow());
  }

  private static Affine moments(
      List<Point> rows, Point rowMean, List<Point> columns, Point columnMean) {
    double[] sums = new double[4];
    for (int i = 0; i < rows.size(); i++) {
      Point row = rows.get(i).plus(-rowMean.x(), -rowMean.y());
      Point column = columns.get(i).plus(-columnMean.x(), -columnMean.y());
      sums[0] += row.x() * column.x();
      sums[1] += row.x() * column.y();
      sums[2] += row.y() * column.x();
      sums[3] += row.y() * column.y();
    }
    return new Affine(sums[0], sums[1], 0, sums[2], sums[3], 0);
  }

  static Affine of(DataArray rows) {
    return new Affine(
        rows.real(0), rows.real(1), rows.real(2), rows.real(3), rows.real(4), rows.real(5));
  }

  DataArray toArray() {
    return DataArray.of(
        new float[] {(float) xx, (float) xy, (float) x0, (float) yx, (float) yy, (float) y0}, 2, 3);
  }

  public Point apply(Point point) {
    return new Point(xx * point.x() + xy * point.y() + x0, yx * point.x() + yy * point.y() + y0);
  }

  public Affine then(Affine next) {
    Point origin = next.apply(new Point(x0, y0));
    return new Affine(
        next.xx * xx + next.xy * yx,
        next.xx * xy + next.xy * yy,
        origin.x(),
        next.yx * xx + next.yy * yx,
        next.yx * xy + next.yy * yy,
        origin.y());
  }

  public Affine inverse() {
    double d = determinant();
    return new Affine(
        yy / d, -xy / d, (xy * y0 - yy * x0) / d, -yx / d, xx / d, (yx * x0 - xx * y0) / d);
  }

  public double scale() {
    return Math.sqrt(Math.abs(determinant()));
  }

  public boolean isMirrored() {
    return determinant() < 0;
  }

  /** The clockwise turn that follows any exchange of left and right. */
  public double degrees() {
    return Math.toDegrees(StrictMath.atan2(-xy, yy));
  }

  /** How far from its centre, across and down, the image of a square with this side reaches. */
  public Point reach(double side) {
    return new Point(
        side / 2 * (Math.abs(xx) + Math.abs(xy)), side / 2 * (Math.abs(yx) + Math.abs(yy)));
  }

  private double determinant() {
    return xx * yy - xy * yx;
  }
}
