package org.lightloop.api.device;

/** A camera's unsigned counts, row by row; {@code 2^bitDepth - 1} is a saturated pixel. */
public record CameraFrame(Size size, int bitDepth, short[] counts) {
  public CameraFrame {
    size.requireLength(counts.length, size.pixels());
  }
}
