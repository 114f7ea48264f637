package org.lightloop.api.device;

/** A picture's size in pixels. */
public record Size(int height, int width) {
  public Size {
    if (height < 1 || width < 1 || (long) height * width > 1 << 28) {
      throw new IllegalArgumentException("no picture is " + height + " x " + width + " pixels");
    }
  }

  public int pixels() {
    return height * width;
  }

  /** Refuses a buffer of the wrong length for a picture of this size. */
  void requireLength(int actual, int expected) {
    if (actual != expected) {
      throw new IllegalArgumentException(this + " needs " + expected + " values, not " + actual);
    }
  }

  @Override
  public String toString() {
    return height + " x " + width;
  }
}
