package org.lightloop.api.device;

import java.util.Arrays;

/**
 * A binary picture. Pixel {@code i}, counted row by row, is bit {@code i % 64} of word {@code i /
 * 64}. Frames are passed without copying, so nobody changes one that was handed over.
 */
public record BitFrame(Size size, long[] words) {
  public BitFrame {
    size.requireLength(words.length, Math.ceilDiv(size.pixels(), Long.SIZE));
  }

  public static BitFrame dark(Size size) {
    return new BitFrame(size, new long[Math.ceilDiv(size.pixels(), Long.SIZE)]);
  }

  public boolean isOn(int pixel) {
    return (words[pixel >>> 6] >>> pixel & 1) != 0;
  }

  public void turnOn(int pixel) {
    words[pixel >>> 6] |= 1L << pixel;
  }

  public int countOn() {
    return (int) Arrays.stream(words).map(Long::bitCount).sum();
  }
}
