package org.lightloop.model.spiking.bench;

/** A place in pixels from a picture's top left corner, so the first pixel's centre is at a half. */
public record Point(double x, double y) {
  public Point plus(double right, double down) {
    return new Point(x + right, y + down);
  }

  public double distanceTo(Point other) {
    return StrictMath.hypot(x - other.x, y - other.y);
  }
}
