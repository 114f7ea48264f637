package org.lightloop.api.tensor;

import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import org.lightloop.api.data.Floats;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** A contiguous float32 ND4J array, with a view of the same memory for kernels. */
public final class NativeArray implements AutoCloseable {
  private final int[] shape;
  private final INDArray array;
  private final Floats floats;

  /** Its content is undefined at first. */
  NativeArray(int... shape) {
    this.shape = shape.clone();
    long length = IntStream.of(shape).reduce(1, Math::multiplyExact);
    array =
        Nd4j.createUninitializedDetached(
            DataType.FLOAT, 'c', IntStream.of(shape).asLongStream().toArray());
    floats =
        new Floats(
            MemorySegment.ofAddress(array.data().address()).reinterpret(length * Float.BYTES));
  }

  public int[] shape() {
    return shape.clone();
  }

  public INDArray array() {
    return array;
  }

  /** Valid only while this array is open and reachable. */
  public Floats floats() {
    return floats;
  }

  @Override
  public void close() {
    array.close();
  }
}
