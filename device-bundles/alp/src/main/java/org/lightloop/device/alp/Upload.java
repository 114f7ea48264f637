package org.lightloop.device.alp;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Size;
import org.lightloop.imaging.Area;

/** Patterns as the bytes that ALP takes: whole pictures, dark outside the region. */
final class Upload {
  private static final int MOST_BYTES = 8 << 20;
  private static final int MOST_PICTURES = 256;

  private final Area area;
  private final boolean packed;
  private final long pictureBytes;
  private final int capacity;
  private final byte[] line;
  private final MemorySegment buffer;

  Upload(Size dmd, Area area, Optional<Integer> packedRowBytes, Arena arena) {
    this.area = area;
    packed = packedRowBytes.isPresent();
    line = new byte[packedRowBytes.orElse(dmd.width())];
    if (packed && line.length * Byte.SIZE < dmd.width()) {
      throw new BadInputException(
          "'packed_row_bytes' is too small for a row of " + dmd.width() + " mirrors");
    }
    pictureBytes = (long) line.length * dmd.height();
    // The library takes no length. Should a packed row be longer than the setting says, it still
    // reads within this buffer.
    long safeBytes = Math.max(pictureBytes, dmd.pixels());
    capacity = Math.clamp(MOST_BYTES / safeBytes, 1, MOST_PICTURES);
    buffer = arena.allocate(safeBytes * capacity);
  }

  int format() {
    return packed ? Alp.PACKED_TOP_ROW_FIRST : Alp.BYTES_TOP_BIT;
  }

  /** The most patterns that {@link #bytesOf} takes. */
  int capacity() {
    return capacity;
  }

  /** Valid until the next call. */
  MemorySegment bytesOf(List<BitFrame> patterns) {
    for (int picture = 0; picture < patterns.size(); picture++) {
      for (int row = 0; row < area.size().height(); row++) {
        fillLine(patterns.get(picture), row * area.size().width());
        long at = picture * pictureBytes + (long) area.row(row) * line.length;
        MemorySegment.copy(line, 0, buffer, ValueLayout.JAVA_BYTE, at, line.length);
      }
    }
    return buffer;
  }

  private void fillLine(BitFrame pattern, int firstPixel) {
    Arrays.fill(line, (byte) 0);
    int width = area.size().width();
    for (int from = 0, run; from < width; from += run) {
      int pixel = firstPixel + from;
      run = Math.min(width - from, Long.SIZE - pixel % Long.SIZE);
      long lit = (pattern.words()[pixel / Long.SIZE] >>> pixel) & (-1L >>> -run);
      for (; lit != 0; lit &= lit - 1) {
        int mirror = area.column(from + Long.numberOfTrailingZeros(lit));
        if (packed) {
          line[mirror / Byte.SIZE] |= (byte) (0x80 >> mirror % Byte.SIZE);
        } else {
          line[mirror] = (byte) 0xFF;
        }
      }
    }
  }
}
