package org.lightloop.compute.kernel;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * Single floats and runs of floats at raw addresses, for kernels that have checked their lengths.
 */
final class Addresses {
  /** Masking a byte offset with this shows the JIT its range, so that it drops bounds checks. */
  static final int OFFSET = Integer.MAX_VALUE;

  /** Rows in working memory hold a multiple of this many floats. */
  private static final int PADDING = Math.max(Lanes.COUNT, BlockProduct.ROWS);

  private static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private Addresses() {}

  static long bytes(long floats) {
    return floats * Float.BYTES;
  }

  static int padded(int floats) {
    return Math.ceilDiv(floats, PADDING) * PADDING;
  }

  /** This thread's working memory. */
  static long scratch(long bytes) {
    return Scratch.floats(bytes / Float.BYTES).memory().address();
  }

  static float get(long address) {
    return MEMORY.get(ValueLayout.JAVA_FLOAT_UNALIGNED, address);
  }

  static void set(long address, float value) {
    MEMORY.set(ValueLayout.JAVA_FLOAT_UNALIGNED, address, value);
  }

  static void copy(long from, long to, int floats) {
    for (int i = 0; i < floats; i += Lanes.COUNT) {
      Lanes.store(Lanes.load(from, i, floats), to, i, floats);
    }
  }

  static void clear(long to, int floats) {
    for (int i = 0; i < floats; i += Lanes.COUNT) {
      Lanes.store(Lanes.all(0), to, i, floats);
    }
  }
}
