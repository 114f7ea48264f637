package org.lightloop.formats;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.NumberType;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sources;
import us.hebi.matlab.mat.types.Sparse;
import us.hebi.matlab.mat.types.Struct;

/** The numeric arrays within a MAT file's variables, named as MATLAB would address them. */
final class MatVariables {
  private final Map<String, DataArray> arrays = new LinkedHashMap<>();
  private final List<String> names = new ArrayList<>();
  private long bytes;

  /** Adds the one variable that follows a file header in {@code in}. */
  void read(InputStream in, long mostBytes) throws IOException {
    try {
      MatFile file =
          new BoundedMatReader(Sources.wrapInputStream(in, 1 << 16), mostBytes).readMat();
      for (MatFile.Entry variable : file.getEntries()) {
        // MATLAB keeps the insides of its objects in a variable without a name.
        if (!variable.getName().isEmpty()) {
          names.add(variable.getName());
          add(variable.getName(), variable.getValue());
        }
      }
    } catch (IOException | RuntimeException e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      throw cause instanceof DamagedFileException known
          ? known
          : new DamagedFileException("truncated or damaged (" + cause.getMessage() + ")");
    }
    // The library takes an early end for the end of the file; reading on shows the difference.
    if (in.read() >= 0) {
      throw new DamagedFileException("damaged: a variable has more data than it declares");
    }
  }

  /** The fields of a file's only struct go by their own names, as the keys of an npz do. */
  Map<String, DataArray> arrays() throws DamagedFileException {
    if (arrays.isEmpty()) {
      throw new DamagedFileException("it holds no numeric array");
    }
    String prefix = names.size() == 1 ? names.getFirst() + "." : "";
    Map<String, DataArray> named = new LinkedHashMap<>();
    arrays.forEach(
        (name, array) ->
            named.put(name.startsWith(prefix) ? name.substring(prefix.length()) : name, array));
    return named;
  }

  private void add(String name, Array value) throws DamagedFileException {
    switch (value) {
      case Sparse _ ->
          throw new DamagedFileException(
              "'" + name + "' is sparse; save full(" + name + ") instead");
      case Matrix matrix -> {
        if (arrays.size() == BoundedMatReader.MOST_ARRAYS) {
          throw BoundedMatReader.tooMany();
        }
        arrays.put(name, pagesFirst(matrix));
      }
      case Struct struct -> {
        for (int at = 0; at < struct.getNumElements(); at++) {
          String element = struct.getNumElements() == 1 ? name : name + "(" + (at + 1) + ")";
          for (String field : struct.getFieldNames()) {
            add(element + "." + field, struct.get(field, at));
          }
        }
      }
      case Cell cell -> {
        for (int at = 0; at < cell.getNumElements(); at++) {
          add(name + "{" + (at + 1) + "}", cell.get(at));
        }
      }
      default -> {}
    }
  }

  /**
   * MATLAB counts pictures along the last axes, and everything here counts them along the first.
   */
  private DataArray pagesFirst(Matrix matrix) throws DamagedFileException {
    NumberType type = typeOf(matrix);
    int[] sides = matrix.getDimensions();
    if (IntStream.of(sides).anyMatch(side -> side < 0)
        || IntStream.of(sides).asDoubleStream().reduce(1, (a, b) -> a * b)
            != matrix.getNumElements()) {
      throw new DamagedFileException("it has the impossible shape " + Arrays.toString(sides));
    }
    bytes += (long) matrix.getNumElements() * type.bytes();
    ArrayLayout.requireRoom(bytes);
    ByteBuffer out =
        ByteBuffer.allocate(matrix.getNumElements() * type.bytes()).order(ByteOrder.LITTLE_ENDIAN);
    int rows = sides[0];
    int pixels = rows * sides[1];
    for (int page = 0; page < matrix.getNumElements(); page += pixels) {
      for (int row = 0; row < rows; row++) {
        for (int from = page + row; from < page + pixels; from += rows) {
          put(matrix, from, type, out);
        }
      }
    }
    List<Integer> shape = new ArrayList<>(List.of(sides[0], sides[1]));
    IntStream.of(sides).skip(2).forEach(shape::addFirst);
    return new DataArray(type, shape, out.flip());
  }

  private static void put(Matrix matrix, int from, NumberType type, ByteBuffer out) {
    switch (type) {
      case BOOL, INT8, UINT8 -> out.put((byte) matrix.getLong(from));
      case INT16, UINT16 -> out.putShort((short) matrix.getLong(from));
      case INT32, UINT32 -> out.putInt((int) matrix.getLong(from));
      case INT64, UINT64 -> out.putLong(matrix.getLong(from));
      case FLOAT32 -> out.putFloat(matrix.getFloat(from));
      case COMPLEX64 ->
          out.putFloat(matrix.getFloat(from)).putFloat(matrix.getImaginaryFloat(from));
      case COMPLEX128 ->
          out.putDouble(matrix.getDouble(from)).putDouble(matrix.getImaginaryDouble(from));
      default -> out.putDouble(matrix.getDouble(from));
    }
  }

  private static NumberType typeOf(Matrix matrix) {
    NumberType real =
        switch (matrix.getType()) {
          case Int8 -> NumberType.INT8;
          case UInt8 -> NumberType.UINT8;
          case Int16 -> NumberType.INT16;
          case UInt16 -> NumberType.UINT16;
          case Int32 -> NumberType.INT32;
          case UInt32 -> NumberType.UINT32;
          case Int64 -> NumberType.INT64;
          case UInt64 -> NumberType.UINT64;
          case Single -> NumberType.FLOAT32;
          default -> NumberType.FLOAT64;
        };
    if (matrix.isComplex()) {
      return real == NumberType.FLOAT32 ? NumberType.COMPLEX64 : NumberType.COMPLEX128;
    }
    return real;
  }
}
