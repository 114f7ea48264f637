package org.lightloop.api.data;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An array as a file holds it: little-endian numbers with the last index varying fastest. */
public record DataArray(NumberType type, List<Integer> shape, ByteBuffer bytes) {
  public DataArray {
    shape = List.copyOf(shape);
    bytes = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
    long expected =
        shape.stream().mapToLong(side -> side).reduce(type.bytes(), Math::multiplyExact);
    if (expected != bytes.remaining()) {
      throw new IllegalArgumentException(
          type + " " + shape + " is not " + bytes.remaining() + " bytes");
    }
  }

  public static DataArray of(float[] values, int... shape) {
    ByteBuffer bytes =
        ByteBuffer.allocate(values.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(values);
    return new DataArray(NumberType.FLOAT32, IntStream.of(shape).boxed().toList(), bytes);
  }

  public static DataArray of(long[] values, int... shape) {
    ByteBuffer bytes =
        ByteBuffer.allocate(values.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asLongBuffer().put(values);
    return new DataArray(NumberType.INT64, IntStream.of(shape).boxed().toList(), bytes);
  }

  /** Rows of one shape, along a new first axis. */
  public static DataArray ofRows(List<float[]> rows, List<Integer> rowShape) {
    int[] shape =
        Stream.concat(Stream.of(rows.size()), rowShape.stream()).mapToInt(n -> n).toArray();
    FloatBuffer all = FloatBuffer.allocate(IntStream.of(shape).reduce(1, Math::multiplyExact));
    rows.forEach(all::put);
    return of(all.array(), shape);
  }

  public int length() {
    return bytes.limit() / type.bytes();
  }

  /** The number at {@code index}, or its real part. */
  public double real(int index) {
    int at = index * type.bytes();
    return switch (type) {
      case BOOL -> bytes.get(at) == 0 ? 0 : 1;
      case INT8 -> bytes.get(at);
      case UINT8 -> Byte.toUnsignedInt(bytes.get(at));
      case INT16 -> bytes.getShort(at);
      case UINT16 -> bytes.getChar(at);
      case INT32 -> bytes.getInt(at);
      case UINT32 -> Integer.toUnsignedLong(bytes.getInt(at));
      case INT64 -> (double) bytes.getLong(at);
      case UINT64 -> (double) bytes.getLong(at) + (bytes.getLong(at) < 0 ? 0x1p64 : 0);
      case FLOAT16 -> Float.float16ToFloat(bytes.getShort(at));
      case FLOAT32, COMPLEX64 -> bytes.getFloat(at);
      case FLOAT64, COMPLEX128 -> bytes.getDouble(at);
    };
  }

  /** The imaginary part at {@code index}; 0 for a real array. */
  public double imaginary(int index) {
    int at = index * type.bytes() + type.bytes() / 2;
    return switch (type) {
      case COMPLEX64 -> bytes.getFloat(at);
      case COMPLEX128 -> bytes.getDouble(at);
      default -> 0;
    };
  }

  /** Fills {@code to} as {@link #real} would from index {@code from} on, but faster. */
  public void copyReals(int from, double[] to) {
    ByteBuffer rest =
        bytes.slice(from * type.bytes(), to.length * type.bytes()).order(bytes.order());
    switch (type) {
      case UINT8 -> {
        for (int i = 0; i < to.length; i++) {
          to[i] = Byte.toUnsignedInt(rest.get(i));
        }
      }
      case INT16 -> {
        for (int i = 0; i < to.length; i++) {
          to[i] = rest.getShort(i * Short.BYTES);
        }
      }
      case FLOAT32 -> {
        for (int i = 0; i < to.length; i++) {
          to[i] = rest.getFloat(i * Float.BYTES);
        }
      }
      default -> {
        for (int i = 0; i < to.length; i++) {
          to[i] = real(from + i);
        }
      }
    }
  }

  /** All real parts, as floats. */
  public float[] toFloats() {
    float[] values = new float[length()];
    if (type == NumberType.FLOAT32) {
      bytes.asFloatBuffer().get(values);
      return values;
    }
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) real(i);
    }
    return values;
  }
}
