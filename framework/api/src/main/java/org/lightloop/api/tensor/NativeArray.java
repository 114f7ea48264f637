package org.lightloop.api.tensor;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.FloatPointer;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.data.Floats;
import org.nd4j.linalg.api.buffer.DataBuffer;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** A contiguous float32 ND4J array, with a view of the same memory for kernels. */
public final class NativeArray implements AutoCloseable {
  private final int[] shape;
  private final Floats floats;

  /** Null for an array with memory of its own. */
  private final @Nullable Slab slab;

  private @Nullable INDArray array;
  private boolean closed;

  /** Its content is undefined at first. */
  NativeArray(int... shape) {
    this.shape = shape.clone();
    long bytes = (long) length(shape) * Float.BYTES;
    slab = null;
    array = Nd4j.createUninitializedDetached(DataType.FLOAT, 'c', longShape());
    floats = new Floats(ForeignMemory.view(array, array.data().address(), bytes));
  }

  NativeArray(int[] shape, Slab slab, MemorySegment piece) {
    this.shape = shape.clone();
    this.slab = slab;
    floats = new Floats(piece);
  }

  static int length(int[] shape) {
    return IntStream.of(shape).reduce(1, Math::multiplyExact);
  }

  public int[] shape() {
    return shape.clone();
  }

  public INDArray array() {
    Floats values = floats();
    if (array == null) {
      FloatPointer pointer =
          new FloatPointer(
              values.memory().asByteBuffer().order(ByteOrder.nativeOrder()).asFloatBuffer());
      DataBuffer buffer = Nd4j.createBuffer(pointer, values.length(), DataType.FLOAT);
      array = Nd4j.create(buffer, longShape(), Nd4j.getStrides(longShape(), 'c'), 0, 'c');
    }
    return array;
  }

  /** Valid only while this array is open. */
  public Floats floats() {
    if (closed) {
      throw new IllegalStateException("the array " + Arrays.toString(shape) + " was released");
    }
    return floats;
  }

  void returnToSlab() {
    Objects.requireNonNull(slab).takeBack(floats.memory());
  }

  @Override
  public void close() {
    if (slab == null && !closed) {
      array().close();
    }
    closed = true;
  }

  private long[] longShape() {
    return IntStream.of(shape).asLongStream().toArray();
  }
}
