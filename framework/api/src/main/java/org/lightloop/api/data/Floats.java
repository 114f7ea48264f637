package org.lightloop.api.data;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.function.IntToDoubleFunction;

/**
 * A bounds-checked run of floats in native memory: a view of an ND4J array, or memory of its own.
 * Vector kernels work on these.
 */
public record Floats(MemorySegment memory) {
  private static final int CACHE_LINE = 64;

  public Floats {
    if (!memory.isNative()) {
      throw new IllegalArgumentException("Floats must be in native memory");
    }
  }

  /** Zeros, freed once they are unreachable. For buffers that last, not for every step. */
  public static Floats allocate(int length) {
    return new Floats(Arena.ofAuto().allocate((long) length * Float.BYTES, CACHE_LINE));
  }

  public static Floats of(float... values) {
    Floats copy = allocate(values.length);
    copy.copyFrom(values);
    return copy;
  }

  public int length() {
    return (int) (memory.byteSize() / Float.BYTES);
  }

  public float get(int index) {
    return memory.getAtIndex(ValueLayout.JAVA_FLOAT_UNALIGNED, index);
  }

  public void set(int index, float value) {
    memory.setAtIndex(ValueLayout.JAVA_FLOAT_UNALIGNED, index, value);
  }

  public void add(int index, float value) {
    set(index, get(index) + value);
  }

  public Floats slice(int from, int length) {
    return new Floats(memory.asSlice((long) from * Float.BYTES, (long) length * Float.BYTES));
  }

  /** Part {@code index} of {@code count} equal parts. */
  public Floats part(int index, int count) {
    int each = length() / count;
    return slice(index * each, each);
  }

  public void clear() {
    memory.fill((byte) 0);
  }

  public void fill(IntToDoubleFunction valueAt) {
    for (int i = 0, length = length(); i < length; i++) {
      set(i, (float) valueAt.applyAsDouble(i));
    }
  }

  public void copyFrom(Floats source) {
    requireLength(source.length());
    memory.copyFrom(source.memory);
  }

  public void copyFrom(float[] source) {
    requireLength(source.length);
    MemorySegment.copy(source, 0, memory, ValueLayout.JAVA_FLOAT_UNALIGNED, 0, source.length);
  }

  public float[] toArray() {
    return memory.toArray(ValueLayout.JAVA_FLOAT_UNALIGNED);
  }

  /** Throws {@link IllegalArgumentException} unless this holds exactly {@code expected} floats. */
  public void requireLength(int expected) {
    if (length() != expected) {
      throw new IllegalArgumentException("expected " + expected + " floats, found " + length());
    }
  }
}
