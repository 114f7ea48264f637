package org.lightloop.api.tensor;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Lends arrays to tapes, so that a step allocates no native memory. For one thread at a time. */
public final class ArrayPool implements AutoCloseable {
  private final Map<List<Integer>, Deque<NativeArray>> idle = new HashMap<>();

  NativeArray borrow(int[] shape) {
    NativeArray array = shelf(shape).poll();
    return array == null ? new NativeArray(shape) : array;
  }

  void giveBack(NativeArray array) {
    shelf(array.shape()).push(array);
  }

  private Deque<NativeArray> shelf(int[] shape) {
    return idle.computeIfAbsent(IntStream.of(shape).boxed().toList(), _ -> new ArrayDeque<>());
  }

  /** Frees the idle arrays. The pool stays usable. */
  @Override
  public void close() {
    idle.values().forEach(shelf -> shelf.forEach(NativeArray::close));
    idle.clear();
  }
}
