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
    long line = bytes((long) width * channels);
    boolean roomToSpill = strip.y() > 0 && strip.y() + 2 < height && line >= Lanes.BYTES;
    long from = start(strip) - line - bytes(channels);
    long to = strip.rows();
    for (int x = strip.x(); x < strip.x() + strip.tiles(); x++) {
      if (roomToSpill && x > 0 && x + 1 < width && 3 * channels <= Lanes.COUNT) {
        // One vector holds a line of the patch, and what it spills is overwritten by the next.
        Lanes.store(Lanes.load(from), to);
        Lanes.store(Lanes.load(from + line), to + bytes(3L * channels));
        Lanes.store(Lanes.load(from + 2 * line), to + bytes(6L * channels));
      } else {
        gatherPatch(from, channels, strip.y(), x, to);
      }
      from += bytes(channels);
      to += pitch;
    }
  }

  private void gatherPatch(long from, int channels, int y, int x, long to) {
    long skipped = x == 0 ? bytes(channels) : 0;
    for (int row = y - 1; row <= y + 1; row++) {
      int pixels = row >= 0 && row < height ? Math.min(x + 2, width) - Math.max(x - 1, 0) : 0;
      if (pixels < 3) {
        Addresses.clear(to, 3 * channels);
      }
      Addresses.copy(from + skipped, to + skipped, pixels * channels);
      from += bytes((long) width * channels);
      to += bytes(3L * channels);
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
