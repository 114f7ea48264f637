package org.lightloop.api.data;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A scan with its place in the world. A {@link DataFormat} gives one as three named arrays.
 *
 * @param stored the file's own numbers, with its first axis (i) last, so that i varies fastest
 * @param affine three rows of four that take (i, j, k, 1) to millimetres towards the patient's
 *     right, front and head
 */
public record Volume(DataArray stored, double slope, double intercept, double[] affine) {
  private static final String VOXELS = "voxels";
  private static final String SCALING = "scaling";
  private static final String AFFINE = "affine";
  private static final int AFFINE_LENGTH = 12;

  /** The volume that these arrays describe, if they describe one. */
  public static Optional<Volume> of(Map<String, DataArray> arrays) {
    DataArray voxels = arrays.get(VOXELS);
    DataArray scaling = arrays.get(SCALING);
    DataArray affine = arrays.get(AFFINE);
    if (voxels == null
        || scaling == null
        || affine == null
        || scaling.length() != 2
        || affine.length() != AFFINE_LENGTH) {
      return Optional.empty();
    }
    return Optional.of(
        new Volume(
            voxels,
            scaling.real(0),
            scaling.real(1),
            IntStream.range(0, AFFINE_LENGTH).mapToDouble(affine::real).toArray()));
  }

  public Map<String, DataArray> toArrays() {
    return Map.of(
        VOXELS,
        stored,
        SCALING,
        doubles(List.of(2), slope, intercept),
        AFFINE,
        doubles(List.of(3, 4), affine));
  }

  private static DataArray doubles(List<Integer> shape, double... values) {
    ByteBuffer bytes =
        ByteBuffer.allocate(values.length * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asDoubleBuffer().put(values);
    return new DataArray(NumberType.FLOAT64, shape, bytes);
  }

  /** The sides along i, j, k and any further axes. */
  public List<Integer> shape() {
    return stored.shape().reversed();
  }

  /** The side along an axis; 1 for an axis that the file does not have. */
  public int side(int axis) {
    return axis < stored.shape().size() ? shape().get(axis) : 1;
  }

  /** The value at an index of {@link #stored}, in the scan's units. */
  public double value(int index) {
    return scaled(stored.real(index));
  }

  /** Fills {@code to} with the {@link #value values} from this index on. */
  public void copyValues(int from, double[] to) {
    stored.copyReals(from, to);
    for (int i = 0; i < to.length; i++) {
      to[i] = scaled(to[i]);
    }
  }

  private double scaled(double number) {
    return number * slope + intercept;
  }

  /** The millimetres between neighbouring voxels along an axis. */
  public double spacing(int axis) {
    return Math.hypot(affine[axis], Math.hypot(affine[4 + axis], affine[8 + axis]));
  }
}
