package org.lightloop.compute.kernel;

import java.util.Arrays;

/**
 * The pixels of a batch of pictures or volumes, whose channels lie last in memory.
 *
 * @param rank 2 for pictures, which have a depth of 1, or 3 for volumes
 */
public record Lattice(int rank, int batch, int depth, int height, int width) {
  /** The lattice of a shape [batch, (depth,) height, width, channels]. */
  public static Lattice of(int... shape) {
    return switch (shape.length) {
      case 4 -> new Lattice(2, shape[0], 1, shape[1], shape[2]);
      case 5 -> new Lattice(3, shape[0], shape[1], shape[2], shape[3]);
      default ->
          throw new IllegalArgumentException(
              "expected [batch, (depth,) height, width, channels], not " + Arrays.toString(shape));
    };
  }

  public int[] shape(int channels) {
    return rank == 2
        ? new int[] {batch, height, width, channels}
        : new int[] {batch, depth, height, width, channels};
  }

  /** The lattice with every side halved. */
  public Lattice halved() {
    if (depth % cellDepth() != 0 || height % 2 != 0 || width % 2 != 0) {
      throw new IllegalArgumentException("cannot halve an odd side of " + this);
    }
    return new Lattice(rank, batch, depth / cellDepth(), height / 2, width / 2);
  }

  /** How many slices become one when the lattice is halved. */
  int cellDepth() {
    return rank - 1;
  }

  int rows() {
    return batch * depth * height;
  }

  /** The byte offset of a row, counted through all slices and samples. */
  long rowOffset(int row, int channels) {
    return Addresses.bytes((long) row * width * channels);
  }
}
