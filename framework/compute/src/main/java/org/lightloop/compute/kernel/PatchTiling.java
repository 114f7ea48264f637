package org.lightloop.compute.kernel;

import static org.lightloop.compute.kernel.Addresses.bytes;

/** Plain im2col: each pixel's row is its 3 x 3 patch. Best for few channels or few pixels. */
record PatchTiling(int height, int width) implements Tiling {
  @Override
  public int side() {
    return 1;
  }

  @Override
  public int points() {
    return 1;
  }

  @Override
  public int terms(int channels) {
    return TAPS * channels;
  }

  @Override
  public int longestStrip() {
    return width;
  }

  @Override
  public long spareBytes(int channels) {
    return 0;
  }

  @Override
  public void gatherInput(Strip strip) {
    int channels = strip.channels();
    long pitch = bytes(Addresses.padded(terms(channels)));
    for (int dy = 0; dy < 3; dy++) {
      int y = strip.y() + dy - 1;
      long line = strip.plane() + bytes((long) y * width * channels);
      long to = strip.rows() + bytes(3L * dy * channels);
      boolean inside = y >= 0 && y < height;
      for (int x = strip.x(); x < strip.x() + strip.tiles(); x++, to += pitch) {
        int first = Math.max(x - 1, 0);
        int pixels = inside ? Math.min(x + 2, width) - first : 0;
        if (pixels < 3) {
          Addresses.clear(to, 3 * channels);
        }
        Addresses.copy(
            line + bytes((long) first * channels),
            to + bytes((first - x + 1L) * channels),
            pixels * channels);
      }
    }
  }

  @Override
  public void scatterOutput(Strip strip) {
    copyPixels(
        strip.rows(), Addresses.padded(strip.channels()), start(strip), strip.channels(), strip);
  }

  @Override
  public void gatherGradient(Strip strip) {
    copyPixels(
        start(strip), strip.channels(), strip.rows(), Addresses.padded(strip.channels()), strip);
  }

  @Override
  public void spreadWeights(long taps, int floats, long to, long point, long spare) {
    Addresses.copy(taps, to, TAPS * floats);
  }

  @Override
  public void collectWeights(long from, long point, int channels, long taps, long spare) {
    Addresses.copy(from, taps, TAPS * channels);
  }

  private long start(Strip strip) {
    return strip.plane() + bytes(((long) strip.y() * width + strip.x()) * strip.channels());
  }

  private static void copyPixels(long from, long fromPitch, long to, long toPitch, Strip strip) {
    if (fromPitch == toPitch) {
      Addresses.copy(from, to, strip.tiles() * strip.channels());
      return;
    }
    for (int pixel = 0; pixel < strip.tiles(); pixel++) {
      Addresses.copy(
          from + bytes(pixel * fromPitch), to + bytes(pixel * toPitch), strip.channels());
    }
  }
}
