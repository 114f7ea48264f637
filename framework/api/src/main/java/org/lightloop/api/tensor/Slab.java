package org.lightloop.api.tensor;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.bytedeco.javacpp.FloatPointer;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of native memory that is lent in pieces, lowest first. Pages never lent cost nothing.
 */
final class Slab implements AutoCloseable {
  /** Pieces start on cache lines, which hold this many floats. */
  private static final int LINE = 16;

  private final FloatPointer memory;
  private final MemorySegment lendable;
  private final long capacity;

  /** The length of each free stretch, by its offset; both in floats. */
  private final TreeMap<Long, Long> free = new TreeMap<>();

  Slab(long floats) {
    capacity = wholeLines(floats);
    memory = new FloatPointer(capacity + LINE);
    long start = wholeLines(memory.address() / Float.BYTES) * Float.BYTES;
    lendable = ForeignMemory.view(memory, start, capacity * Float.BYTES);
    free.put(0L, capacity);
  }

  long capacity() {
    return capacity;
  }

  boolean isIdle() {
    return free.getOrDefault(0L, 0L) == capacity;
  }

  /** A piece of this many floats, or null if no free stretch is long enough. */
  @Nullable MemorySegment lend(long floats) {
    long length = wholeLines(floats);
    for (Map.Entry<Long, Long> stretch : free.entrySet()) {
      long offset = stretch.getKey();
      long left = stretch.getValue() - length;
      if (left >= 0) {
        free.remove(offset);
        if (left > 0) {
          free.put(offset + length, left);
        }
        return lendable.asSlice(offset * Float.BYTES, floats * Float.BYTES);
      }
    }
    return null;
  }

  void takeBack(MemorySegment piece) {
    long offset = (piece.address() - lendable.address()) / Float.BYTES;
    long length = wholeLines(piece.byteSize() / Float.BYTES);
    length += Objects.requireNonNullElse(free.remove(offset + length), 0L);
    Map.Entry<Long, Long> before = free.lowerEntry(offset);
    if (before != null && before.getKey() + before.getValue() == offset) {
      free.put(before.getKey(), before.getValue() + length);
    } else {
      free.put(offset, length);
    }
  }

  @Override
  public void close() {
    memory.close();
  }

  private static long wholeLines(long floats) {
    return Math.ceilDiv(Math.max(floats, 1), LINE) * LINE;
  }
}
