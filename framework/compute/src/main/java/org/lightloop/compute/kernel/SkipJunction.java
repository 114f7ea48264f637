package org.lightloop.compute.kernel;

import static org.lightloop.compute.kernel.Addresses.bytes;

import jdk.incubator.vector.FloatVector;
import org.lightloop.api.data.Floats;

/**
 * Where a U-Net's way up meets a skip: coarse values are doubled in size by linear interpolation
 * between pixel centres, pass a dropout, and follow the skip's channels. Each row does all three
 * while it is in cache.
 */
public final class SkipJunction {
  /** The share of its own coarse pixel in a fine one; the nearer neighbour has the rest. */
  private static final float NEAR = 0.75f;

  private static final float FAR = 1 - NEAR;

  private final Lattice fine;
  private final Lattice coarse;
  private final int skipped;
  private final int channels;
  private final Dropout dropout;

  /** For {@code skipped} channels on the fine lattice, and {@code channels} on the halved one. */
  public SkipJunction(Lattice fine, int skipped, int channels, Dropout dropout) {
    this.fine = fine;
    this.skipped = skipped;
    this.channels = channels;
    this.dropout = dropout;
    coarse = fine.halved();
  }

  public void join(Floats skip, Floats input, Floats output) {
    try (Pins pins = new Pins()) {
      long skips = pins.address(skip, fine, skipped);
      long from = pins.address(input, coarse, channels);
      long to = pins.address(output, fine, skipped + channels);
      Cores.forEach(fine.rows(), row -> joinRow(row, skips, from, to));
    }
  }

  private void joinRow(int row, long skips, long from, long to) {
    int length = coarse.width() * channels;
    long pixel = bytes(channels);
    long wide = Addresses.scratch(bytes(3L * Addresses.padded(length)) + 2 * pixel);
    long narrow = wide + bytes(2L * length) + pixel;
    int y = row % fine.height();
    int slice = row / fine.height();
    int z = slice % fine.depth();
    int first = slice / fine.depth() * coarse.depth();
    int near = (first + z / 2) * coarse.height();
    int far = (first + neighbour(z, coarse.depth())) * coarse.height();
    int other = neighbour(y, coarse.height());
    blend(
        from + coarse.rowOffset(near + y / 2, channels),
        from + coarse.rowOffset(near + other, channels),
        coarse.rowOffset(far - near, channels),
        narrow);
    repeatEnds(narrow, length);
    widen(narrow, wide);
    drop(wide, row);
    long start = to + fine.rowOffset(row, skipped + channels);
    copyPixels(skips + fine.rowOffset(row, skipped), skipped, start, skipped + channels, skipped);
    copyPixels(wide, channels, start + bytes(skipped), skipped + channels, channels);
  }

  /** Writes the skip's part of the output's gradient. */
  public void skipGradient(Floats gradient, Floats skipGradient) {
    try (Pins pins = new Pins()) {
      long from = pins.address(gradient, fine, skipped + channels);
      long to = pins.address(skipGradient, fine, skipped);
      Cores.forEach(
          fine.rows(),
          row ->
              copyPixels(
                  from + fine.rowOffset(row, skipped + channels),
                  skipped + channels,
                  to + fine.rowOffset(row, skipped),
                  skipped,
                  skipped));
    }
  }

  /** Writes the coarse input's gradient, and uses up {@code gradient} as working memory. */
  public void inputGradient(Floats gradient, Floats inputGradient) {
    try (Pins pins = new Pins()) {
      long from = pins.address(gradient, fine, skipped + channels);
      long to = pins.address(inputGradient, coarse, channels);
      Cores.forEach(
          fine.rows(), row -> narrowRow(row, from + fine.rowOffset(row, skipped + channels)));
      Cores.forEach(coarse.rows(), row -> sumRows(row, from, to + coarse.rowOffset(row, channels)));
    }
  }

  /** Replaces the start of a fine row's gradient by that of the coarse row it was widened from. */
  private void narrowRow(int row, long start) {
    int n = channels;
    long pixel = bytes(n);
    long wide = Addresses.scratch((fine.width() + 2) * pixel) + pixel;
    copyPixels(start + bytes(skipped), skipped + n, wide, n, n);
    drop(wide, row);
    repeatEnds(wide, fine.width() * n);
    for (long at = 0; at < coarse.width() * pixel; at += pixel) {
      long left = wide + 2 * at;
      weigh(left - pixel, left, left + pixel, left + 2 * pixel, 1, start + at, n, false);
    }
  }

  private void sumRows(int row, long from, long to) {
    int y = row % coarse.height() * 2;
    int slice = row / coarse.height();
    int z = slice % coarse.depth() * 2;
    int reach = fine.rank() - 2;
    long pitch = fine.rowOffset(1, skipped + channels);
    for (int dz = -reach; dz <= 2 * reach; dz++) {
      int source = slice / coarse.depth() * fine.depth() + Math.clamp(z + dz, 0, fine.depth() - 1);
      long plane = from + source * pitch * fine.height();
      weigh(
          plane + Math.max(y - 1, 0) * pitch,
          plane + y * pitch,
          plane + (y + 1) * pitch,
          plane + Math.min(y + 2, fine.height() - 1) * pitch,
          reach == 0 ? 1 : dz == 0 || dz == 1 ? NEAR : FAR,
          to,
          coarse.width() * channels,
          dz > -reach);
    }
  }

  /** The adjoint of interpolation along one axis, from four neighbours in order. */
  private static void weigh(
      long a, long b, long c, long d, float gain, long to, int n, boolean add) {
    for (int i = 0; i < n; i += Lanes.COUNT) {
      FloatVector outer = Lanes.load(a, i, n).add(Lanes.load(d, i, n)).mul(FAR * gain);
      FloatVector sum =
          Lanes.load(b, i, n).add(Lanes.load(c, i, n)).fma(Lanes.all(NEAR * gain), outer);
      Lanes.store(add ? sum.add(Lanes.load(to, i, n)) : sum, to, i, n);
    }
  }

  private void blend(long near, long far, long toFarSlice, long to) {
    int n = coarse.width() * channels;
    for (int i = 0; i < n; i += Lanes.COUNT) {
      FloatVector value = Lanes.mix(NEAR, Lanes.load(near, i, n), Lanes.load(far, i, n));
      if (toFarSlice != 0) {
        value =
            Lanes.mix(
                NEAR,
                value,
                Lanes.mix(
                    NEAR, Lanes.load(near + toFarSlice, i, n), Lanes.load(far + toFarSlice, i, n)));
      }
      Lanes.store(value, to, i, n);
    }
  }

  private void widen(long narrow, long wide) {
    int n = channels;
    long pixel = bytes(n);
    for (long at = 0; at < coarse.width() * pixel; at += pixel) {
      for (int c = 0; c < n; c += Lanes.COUNT) {
        FloatVector own = Lanes.load(narrow + at, c, n);
        Lanes.store(
            Lanes.mix(NEAR, own, Lanes.load(narrow + at - pixel, c, n)), wide + 2 * at, c, n);
        Lanes.store(
            Lanes.mix(NEAR, own, Lanes.load(narrow + at + pixel, c, n)),
            wide + 2 * at + pixel,
            c,
            n);
      }
    }
  }

  private void drop(long wide, int row) {
    if (dropout.rate() > 0) {
      dropout.apply(wide, wide, row * fine.width() * channels, fine.width() * channels);
    }
  }

  /** Copies a row's first pixel to before it, and its last to after it. */
  private void repeatEnds(long row, int length) {
    Addresses.copy(row, row - bytes(channels), channels);
    Addresses.copy(row + bytes(length - channels), row + bytes(length), channels);
  }

  private void copyPixels(long from, long fromPitch, long to, long toPitch, int floats) {
    for (int x = 0; x < fine.width(); x++) {
      Addresses.copy(from + bytes(x * fromPitch), to + bytes(x * toPitch), floats);
    }
  }

  /** The second nearest coarse index to a fine one. */
  private static int neighbour(int index, int coarseLength) {
    return Math.clamp(index / 2 + (index % 2 == 0 ? -1 : 1), 0, coarseLength - 1);
  }
}
