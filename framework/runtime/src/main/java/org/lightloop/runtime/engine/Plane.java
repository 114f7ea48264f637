package org.lightloop.runtime.engine;

import org.lightloop.api.device.Size;

/**
 * How one case of a stage's output is drawn: its first picture, or a vector folded into a square.
 *
 * @param pixels how many values there are; the last row may be short
 */
record Plane(int width, int pixels) {
  static Plane of(int[] batchShape) {
    int last = batchShape[batchShape.length - 1];
    return batchShape.length > 2
        ? new Plane(last, last * batchShape[batchShape.length - 2])
        : new Plane((int) Math.ceil(Math.sqrt(last)), last);
  }

  Size size() {
    return new Size(Math.ceilDiv(pixels, width), width);
  }
}
