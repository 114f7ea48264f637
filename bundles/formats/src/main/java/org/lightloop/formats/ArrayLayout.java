package org.lightloop.formats;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.NumberType;

/** What a header promises about the numbers that follow it. */
record ArrayLayout(NumberType type, List<Integer> shape, ByteOrder order, boolean columnMajor) {
  /** Reading needs twice an array's size for a moment, and a run needs room too. */
  static final long MOST_BYTES = Math.min(2_000_000_000L, Runtime.getRuntime().maxMemory() / 3);

  private static final int PIECE = 1 << 18;
  private static final int GROWTH = 8;

  /** Reads the numbers. Memory grows with the bytes that arrive, whatever the header says. */
  DataArray read(InputStream in, int mostRows) throws IOException {
    if (!columnMajor && !shape.isEmpty() && shape.getFirst() > mostRows) {
      List<Integer> fewer = new ArrayList<>(shape);
      fewer.set(0, mostRows);
      return new ArrayLayout(type, fewer, order, false).readNumbers(in);
    }
    DataArray array = readNumbers(in);
    // Reading to the end also makes gzip verify its checksum.
    if (in.read() >= 0) {
      throw new DamagedFileException("it has more data than its header's shape " + shape);
    }
    return array;
  }

  static void requireRoom(double bytes) throws DamagedFileException {
    if (bytes > MOST_BYTES) {
      throw new DamagedFileException(
          String.format(
              Locale.ROOT,
              "it declares %.0f MB of data, and the limit is %d MB; it is damaged or too large",
              bytes / 1e6,
              MOST_BYTES / 1_000_000));
    }
  }

  private DataArray readNumbers(InputStream in) throws IOException {
    requireRoom(
        shape.stream()
            .mapToDouble(side -> Math.max(1, side))
            .reduce(type.bytes(), (a, b) -> a * b));
    int size = shape.stream().reduce(type.bytes(), Math::multiplyExact);
    byte[] bytes = readAll(in, size);
    if (order == ByteOrder.BIG_ENDIAN) {
      reverseEach(bytes, type.isComplex() ? type.bytes() / 2 : type.bytes());
    }
    return new DataArray(type, shape, ByteBuffer.wrap(columnMajor ? toRowMajor(bytes) : bytes));
  }

  /** {@link InputStream#readNBytes(int)} would hold everything twice, in thousands of pieces. */
  private byte[] readAll(InputStream in, int size) throws IOException {
    byte[] bytes = new byte[Math.min(size, Math.max(in.available(), PIECE))];
    for (int filled = 0, read; filled < size; filled += read) {
      if (filled == bytes.length) {
        bytes = Arrays.copyOf(bytes, filled > size / GROWTH ? size : filled * GROWTH);
      }
      read = in.read(bytes, filled, Math.min(PIECE, bytes.length - filled));
      if (read < 0) {
        throw new DamagedFileException(
            "truncated: shape " + shape + " needs " + size + " bytes, and there are " + filled);
      }
    }
    return bytes;
  }

  private static void reverseEach(byte[] bytes, int width) {
    for (int at = 0; width > 1 && at < bytes.length; at += width) {
      for (int low = at, high = at + width - 1; low < high; low++, high--) {
        byte kept = bytes[low];
        bytes[low] = bytes[high];
        bytes[high] = kept;
      }
    }
  }

  private byte[] toRowMajor(byte[] columns) {
    int[] sides = shape.stream().mapToInt(side -> side).toArray();
    int width = type.bytes();
    byte[] rows = new byte[columns.length];
    for (int from = 0; from < columns.length / width; from++) {
      int to = 0;
      for (int axis = 0, rest = from; axis < sides.length; rest /= sides[axis++]) {
        to = to * sides[axis] + rest % sides[axis];
      }
      System.arraycopy(columns, from * width, rows, to * width, width);
    }
    return rows;
  }
}
