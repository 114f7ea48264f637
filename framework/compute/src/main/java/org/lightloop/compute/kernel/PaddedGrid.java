package org.lightloop.compute.kernel;

import static org.lightloop.compute.kernel.Addresses.bytes;

import org.lightloop.api.data.Floats;
import org.lightloop.api.device.Size;

/**
 * The layout of planes that a {@link Correlation} works on. A plane is one long row, with a gap of
 * {@code reach} floats after each line of pixels and a margin at each end. So a pixel's neighbours
 * lie at fixed offsets, and narrow planes fill the lanes.
 */
public final class PaddedGrid {
  /** Positions are computed in blocks of this many. */
  static final int BLOCK = Lanes.ROW * Lanes.COUNT;

  final int reach;
  final int pitch;

  /** The index of the first pixel, on a whole vector. Each margin holds at least one. */
  final int origin;

  /** The lines and their gaps, rounded up to whole blocks. */
  final int positions;

  private final Size size;
  private final int planeFloats;

  /** For kernels that reach this many pixels from their centre. */
  public PaddedGrid(Size size, int reach) {
    this.size = size;
    this.reach = reach;
    pitch = size.width() + reach;
    origin = (reach * (pitch + 1) / Lanes.COUNT + 1) * Lanes.COUNT;
    positions = Math.ceilDiv(size.height() * pitch, BLOCK) * BLOCK;
    // An odd count of vectors keeps the planes out of each other's cache sets.
    planeFloats = ((positions + 2 * origin) / Lanes.COUNT | 1) * Lanes.COUNT;
  }

  public Size size() {
    return size;
  }

  /** The length of this many planes. */
  public int length(int planes) {
    return Math.multiplyExact(planes, planeFloats);
  }

  /** The grid of half the size, rounded up. */
  public PaddedGrid halved() {
    return new PaddedGrid(
        new Size(Math.ceilDiv(size.height(), 2), Math.ceilDiv(size.width(), 2)), reach);
  }

  /** Copies plain planes into padded ones, with zeros in the gaps and margins. */
  public void pad(Floats plain, Floats padded) {
    try (Pins pins = new Pins()) {
      int planes = planesIn(padded);
      long from = pins.address(plain, planes * size.pixels());
      long to = pins.address(padded, length(planes));
      for (int plane = 0; plane < planes; plane++) {
        clear(to, plane);
        for (int y = 0; y < size.height(); y++, from += bytes(size.width())) {
          Addresses.copy(from, line(to, plane, y), size.width());
        }
      }
    }
  }

  /** Adds the pixels of padded planes to plain ones. */
  public void addPixels(Floats padded, Floats plain) {
    try (Pins pins = new Pins()) {
      int planes = planesIn(padded);
      int width = size.width();
      long from = pins.address(padded, length(planes));
      long to = pins.address(plain, planes * size.pixels());
      for (int plane = 0; plane < planes; plane++) {
        for (int y = 0; y < size.height(); y++, to += bytes(width)) {
          long line = line(from, plane, y);
          for (int x = 0; x < width; x += Lanes.COUNT) {
            Lanes.addTo(Lanes.load(line, x, width), to, x, width);
          }
        }
      }
    }
  }

  int planesIn(Floats padded) {
    return padded.length() / planeFloats;
  }

  long line(long planes, int plane, int y) {
    return planes + bytes((long) plane * planeFloats + origin + (long) y * pitch);
  }

  void clear(long planes, int plane) {
    Addresses.clear(planes + bytes((long) plane * planeFloats), planeFloats);
  }
}
