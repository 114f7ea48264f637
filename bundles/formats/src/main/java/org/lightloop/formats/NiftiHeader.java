package org.lightloop.formats;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.NumberType;
import org.lightloop.api.data.Volume;

/** The fields of a NIfTI-1 or NIfTI-2 header, at the offsets of nifti1.h and nifti2.h. */
final class NiftiHeader {
  static final int SIZE_1 = 348;
  static final int SIZE_2 = 540;

  private static final Map<Integer, NumberType> TYPES =
      Map.of(
          2,
          NumberType.UINT8,
          4,
          NumberType.INT16,
          8,
          NumberType.INT32,
          16,
          NumberType.FLOAT32,
          64,
          NumberType.FLOAT64,
          256,
          NumberType.INT8,
          512,
          NumberType.UINT16,
          768,
          NumberType.UINT32,
          1024,
          NumberType.INT64,
          1280,
          NumberType.UINT64);

  private final ByteBuffer bytes;
  private final boolean second;

  NiftiHeader(byte[] header) {
    bytes = ByteBuffer.wrap(header).order(ByteOrder.LITTLE_ENDIAN);
    if (bytes.getInt(0) != header.length) {
      bytes.order(ByteOrder.BIG_ENDIAN);
    }
    second = header.length == SIZE_2;
  }

  /** The size that a header gives itself, in either byte order; 0 if it is neither version's. */
  static int size(byte[] head) {
    int first = head.length < Integer.BYTES ? 0 : ByteBuffer.wrap(head).getInt();
    return IntStream.of(first, Integer.reverseBytes(first))
        .filter(size -> size == SIZE_1 || size == SIZE_2)
        .findFirst()
        .orElse(0);
  }

  /** A little-endian NIfTI-1 header for a single file, with the affine as its sform. */
  static byte[] describing(Volume volume) {
    ByteBuffer header =
        ByteBuffer.allocate(SIZE_1 + 4).order(ByteOrder.LITTLE_ENDIAN).putInt(0, SIZE_1);
    NumberType type = volume.stored().type();
    int code =
        TYPES.entrySet().stream()
            .filter(entry -> entry.getValue() == type)
            .findFirst()
            .orElseThrow(
                () -> new BadInputException("NIfTI is not written with " + type + " voxels"))
            .getKey();
    header
        .putShort(40, (short) volume.shape().size())
        .putShort(70, (short) code)
        .putShort(72, (short) (8 * type.bytes()));
    for (int axis = 0; axis < 7; axis++) {
      if (volume.side(axis) > Short.MAX_VALUE) {
        throw new BadInputException("NIfTI-1 cannot hold the shape " + volume.shape());
      }
      header
          .putShort(42 + 2 * axis, (short) volume.side(axis))
          .putFloat(80 + 4 * axis, axis < 3 ? (float) volume.spacing(axis) : 1);
    }
    header
        .putFloat(76, 1)
        .putFloat(108, header.capacity())
        .putFloat(112, (float) volume.slope())
        .putFloat(116, (float) volume.intercept());
    // Units of millimetres, and an sform in the scanner's coordinates.
    header.put(123, (byte) 2).putShort(254, (short) 1);
    for (int i = 0; i < volume.affine().length; i++) {
      header.putFloat(280 + 4 * i, (float) volume.affine()[i]);
    }
    return header.put(344, new byte[] {'n', '+', '1'}).array();
  }

  /** Whether it has NIfTI's magic; without it, this is an Analyze 7.5 header. */
  boolean isNifti() {
    int at = second ? 4 : 344;
    return bytes.get(at) == 'n' && bytes.get(at + 2) == (second ? '2' : '1');
  }

  boolean holdsItsVoxels() {
    return isNifti() && bytes.get(second ? 5 : 345) == '+';
  }

  long voxelOffset() {
    return Math.max(
        second ? bytes.getLong(168) : (long) bytes.getFloat(108),
        holdsItsVoxels() ? bytes.capacity() + 4 : 0);
  }

  /** The voxels with their axes reversed, which is the order that the file has them in. */
  ArrayLayout layout() throws DamagedFileException {
    int code = bytes.getShort(second ? 12 : 70);
    NumberType type = TYPES.get(code);
    if (type == null) {
      throw new DamagedFileException(
          "its voxels have NIfTI data type "
              + code
              + "; only real numbers are read, not colours or complex ones");
    }
    if (dimension(0) < 1 || dimension(0) > 7) {
      throw new DamagedFileException("its header claims " + dimension(0) + " axes");
    }
    List<Integer> shape = new ArrayList<>();
    for (int axis = 1; axis <= dimension(0); axis++) {
      if (dimension(axis) < 1 || dimension(axis) > Integer.MAX_VALUE) {
        throw new DamagedFileException("its header has the impossible side " + dimension(axis));
      }
      shape.addFirst((int) dimension(axis));
    }
    return new ArrayLayout(type, shape, bytes.order(), false);
  }

  Volume volume(DataArray stored) throws DamagedFileException {
    double slope = real(112, 176, 0);
    boolean scaled = slope != 0 && Double.isFinite(slope);
    double intercept = scaled ? real(112, 176, 1) : 0;
    double[] affine = affine();
    if (!Double.isFinite(intercept + Arrays.stream(affine).sum())) {
      throw new DamagedFileException("its scaling or its affine is not finite");
    }
    return new Volume(stored, scaled ? slope : 1, intercept, affine);
  }

  /** The sform, else the qform, else the centred, x-flipped grid that nibabel assumes. */
  private double[] affine() {
    double[] affine = new double[12];
    if ((second ? bytes.getInt(348) : bytes.getShort(254)) > 0) {
      Arrays.setAll(affine, i -> real(280, 400, i));
    } else if ((second ? bytes.getInt(344) : bytes.getShort(252)) > 0) {
      double b = real(256, 352, 0);
      double c = real(256, 352, 1);
      double d = real(256, 352, 2);
      double rest = 1 - b * b - c * c - d * d;
      // A half turn leaves only rounding error here, which the root would magnify.
      double a = rest < 3.6e-7 ? 0 : Math.sqrt(rest);
      double[] rotation = {
        a * a + b * b - c * c - d * d,
        2 * (b * c - a * d),
        2 * (b * d + a * c),
        2 * (b * c + a * d),
        a * a + c * c - b * b - d * d,
        2 * (c * d - a * b),
        2 * (b * d - a * c),
        2 * (c * d + a * b),
        a * a + d * d - b * b - c * c
      };
      double[] scale = {step(0), step(1), real(76, 104, 0) < 0 ? -step(2) : step(2)};
      Arrays.setAll(
          affine,
          i -> i % 4 == 3 ? real(256, 352, 3 + i / 4) : rotation[i / 4 * 3 + i % 4] * scale[i % 4]);
    } else {
      for (int axis = 0; axis < 3; axis++) {
        affine[5 * axis] = axis == 0 ? -step(axis) : step(axis);
        affine[4 * axis + 3] =
            axis < dimension(0) ? -affine[5 * axis] * (dimension(axis + 1) - 1) / 2 : 0;
      }
    }
    return affine;
  }

  private double step(int axis) {
    double size = Math.abs(real(76, 104, axis + 1));
    return size == 0 ? 1 : size;
  }

  private long dimension(int index) {
    return second ? bytes.getLong(16 + 8 * index) : bytes.getShort(40 + 2 * index);
  }

  /** An element of a field that version 1 has as floats and version 2 as doubles. */
  private double real(int inFirst, int inSecond, int index) {
    return second ? bytes.getDouble(inSecond + 8 * index) : bytes.getFloat(inFirst + 4 * index);
  }
}
