package org.lightloop.compute.kernel;

import static org.lightloop.compute.kernel.Addresses.bytes;
import static org.lightloop.compute.kernel.Lanes.BYTES;

/**
 * Winograd's F(4 x 4, 3 x 3): 36 multiplications for a tile that would take 144. Columns are
 * transformed along whole lines of a strip, and rows pixel by pixel.
 *
 * <p>Where the channels do not fill a vector, its last lanes carry the next pixel's values, and
 * nothing reads what becomes of them. A plane's row must hold at least one vector.
 */
record WinogradTiling(int height, int width) implements Tiling {
  static final int SIDE = 4;
  private static final int SPAN = 6;
  private static final int STRIP = 8;

  @Override
  public int side() {
    return SIDE;
  }

  @Override
  public int points() {
    return SPAN * SPAN;
  }

  @Override
  public int terms(int channels) {
    return channels;
  }

  @Override
  public int longestStrip() {
    return STRIP;
  }

  @Override
  public long spareBytes(int channels) {
    return 2 * SPAN * lineBytes(STRIP, Addresses.padded(channels));
  }

  @Override
  public void gatherInput(Strip strip) {
    gather(strip, 1, WinogradTransform.INPUT);
  }

  @Override
  public void gatherGradient(Strip strip) {
    gather(strip, 0, WinogradTransform.GRADIENT);
  }

  private void gather(Strip strip, int margin, WinogradTransform transform) {
    int channels = strip.channels();
    long pixel = bytes(channels);
    long line = lineBytes(strip.tiles(), channels);
    int top = strip.y() - margin;
    int left = strip.x() - margin;
    int right = strip.x() + SIDE * strip.tiles() + margin;
    int before = Math.max(-left, 0) * channels;
    int after = Math.max(right - width, 0) * channels;
    int length = (right - left) * channels - before - after;
    long from = strip.plane() + ((long) top * width + left) * pixel + bytes(before);
    long step = width * pixel;
    // The last row is copied too, since a whole vector read there could pass the array's end.
    if (top < 0 || strip.y() + SIDE + margin >= height) {
      long copy = strip.spare() + SPAN * line;
      for (int row = 0; row < SIDE + 2 * margin; row++) {
        if (top + row >= 0 && top + row < height) {
          Addresses.copy(from + row * step, copy + row * line, length);
        } else {
          Addresses.clear(copy + row * line, length);
        }
      }
      from = copy;
      step = line;
    }
    transform.apply(from, step, BYTES, strip.spare() + bytes(before), line, BYTES, vectors(length));
    long pitch = bytes(Addresses.padded(channels));
    for (int row = 0; row < SPAN; row++) {
      long start = strip.spare() + row * line;
      Addresses.clear(start, before);
      Addresses.clear(start + bytes(before + length), after);
      long to = strip.rows() + row * SPAN * strip.point();
      for (long at = 0; at < pixel; at += BYTES) {
        transform.apply(
            start + at, pixel, SIDE * pixel, to + at, strip.point(), pitch, strip.tiles());
      }
    }
  }

  @Override
  public void scatterOutput(Strip strip) {
    int channels = strip.channels();
    long pixel = bytes(channels);
    long line = lineBytes(strip.tiles(), channels);
    long pitch = bytes(Addresses.padded(channels));
    for (int row = 0; row < SPAN; row++) {
      long from = strip.rows() + row * SPAN * strip.point();
      long start = strip.spare() + row * line;
      // The last vector goes first, so that what it spills into the next pixel is overwritten.
      for (long at = (vectors(channels) - 1L) * BYTES; at >= 0; at -= BYTES) {
        WinogradTransform.OUTPUT.apply(
            from + at, strip.point(), pitch, start + at, pixel, SIDE * pixel, strip.tiles());
      }
    }
    int rows = Math.min(SIDE, height - strip.y());
    int length = Math.min(SIDE * strip.tiles(), width - strip.x()) * channels;
    long to = strip.plane() + ((long) strip.y() * width + strip.x()) * pixel;
    boolean whole = rows == SIDE && length % Lanes.COUNT == 0;
    long copy = strip.spare() + SPAN * line;
    WinogradTransform.OUTPUT.apply(
        strip.spare(),
        line,
        BYTES,
        whole ? to : copy,
        whole ? width * pixel : line,
        BYTES,
        vectors(length));
    for (int row = 0; row < rows && !whole; row++) {
      Addresses.copy(copy + row * line, to + row * pixel * width, length);
    }
  }

  @Override
  public void spreadWeights(long taps, int floats, long to, long point, long spare) {
    long tap = bytes(floats);
    WinogradTransform.WEIGHTS.apply(
        taps, 3 * tap, BYTES, spare, 3 * tap, BYTES, 3 * vectors(floats));
    for (int row = 0; row < SPAN; row++) {
      WinogradTransform.WEIGHTS.apply(
          spare + row * 3 * tap,
          tap,
          BYTES,
          to + row * point * SPAN,
          point,
          BYTES,
          vectors(floats));
    }
  }

  @Override
  public void collectWeights(long from, long point, int channels, long taps, long spare) {
    int n = vectors(channels);
    long tap = (long) n * BYTES;
    long padded = spare + SPAN * 3 * tap;
    for (int row = 0; row < SPAN; row++) {
      WinogradTransform.WEIGHT_GRADIENT.apply(
          from + row * point * SPAN, point, BYTES, spare + row * 3 * tap, tap, BYTES, n);
    }
    WinogradTransform.WEIGHT_GRADIENT.apply(spare, 3 * tap, BYTES, padded, 3 * tap, BYTES, 3 * n);
    for (int k = 0; k < TAPS; k++) {
      Addresses.copy(padded + k * tap, taps + k * bytes(channels), channels);
    }
  }

  private static long lineBytes(int tiles, int channels) {
    return (vectors((SIDE * tiles + 2) * channels) + 1L) * BYTES;
  }

  private static int vectors(int floats) {
    return (floats + Lanes.COUNT - 1) / Lanes.COUNT;
  }
}
