package org.lightloop.api.device;

/** A picture of unsigned 8-bit levels, row by row. Nobody changes one that was handed over. */
public record GreyFrame(Size size, byte[] levels) {
  public GreyFrame {
    size.requireLength(levels.length, size.pixels());
  }
}
