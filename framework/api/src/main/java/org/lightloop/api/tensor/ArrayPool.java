package org.lightloop.api.tensor;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * Lends arrays to tapes, so that a step allocates no native memory. Arrays of any shape reuse the
 * same memory, so the pool grows only with what is in use at once. For one thread at a time.
 */
public final class ArrayPool implements AutoCloseable {
  private static final long LEAST_SLAB = 4 << 20;
  private static final long LONGEST_SPARE = 256 << 20;

  private final List<Slab> slabs = new ArrayList<>();

  NativeArray borrow(int[] shape) {
    int length = NativeArray.length(shape);
    for (int index = 0; ; index++) {
      if (index == slabs.size()) {
        slabs.add(new Slab(length + Math.clamp(capacity(), LEAST_SLAB, LONGEST_SPARE)));
      }
      MemorySegment piece = slabs.get(index).lend(length);
      if (piece != null) {
        return new NativeArray(shape, slabs.get(index), piece);
      }
    }
  }

  void giveBack(NativeArray array) {
    array.returnToSlab();
  }

  /** How many floats the pool has reserved. */
  long capacity() {
    return slabs.stream().mapToLong(Slab::capacity).sum();
  }

  /** Frees the memory that no tape uses. The pool stays usable. */
  @Override
  public void close() {
    List<Slab> idle = slabs.stream().filter(Slab::isIdle).toList();
    idle.forEach(Slab::close);
    slabs.removeAll(idle);
  }
}
