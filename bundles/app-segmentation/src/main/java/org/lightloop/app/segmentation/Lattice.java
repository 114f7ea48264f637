package org.lightloop.app.segmentation;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.api.data.Volume;

/**
 * A way through a file's voxels that runs foot to head, back to front and left to right.
 *
 * @param fileAxes the file's axis for each of those directions
 * @param origin the stored index of the first voxel
 * @param strides how the stored index changes along each direction
 */
record Lattice(Box box, int[] fileAxes, boolean[] reversed, int origin, int[] strides) {
  /** How far, in voxels, a label's centres may be from the scan's. */
  private static final double TOLERANCE = 0.1;

  /** Turns a scan by quarter turns and mirrors to the nearest standard orientation. */
  static Lattice upright(Volume scan) {
    int[][] orders = {{2, 1, 0}, {2, 0, 1}, {1, 2, 0}, {1, 0, 2}, {0, 2, 1}, {0, 1, 2}};
    int[] axes =
        Stream.of(orders)
            .max(
                Comparator.comparingDouble(
                    order ->
                        IntStream.range(0, 3)
                            .mapToDouble(n -> Math.abs(along(scan, n, order[n])))
                            .sum()))
            .orElseThrow();
    boolean[] reversed = new boolean[3];
    for (int n = 0; n < 3; n++) {
      reversed[n] = along(scan, n, axes[n]) < 0;
    }
    Box box = new Box(scan.side(axes[0]), scan.side(axes[1]), scan.side(axes[2]));
    return new Lattice(box, axes, reversed, 0, new int[3])
        .through(scan, new double[] {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0})
        .orElseThrow();
  }

  private static double along(Volume scan, int direction, int axis) {
    return scan.affine()[4 * (2 - direction) + axis] / scan.spacing(axis);
  }

  int index(int z, int y, int x) {
    return origin + z * strides[0] + y * strides[1] + x * strides[2];
  }

  /**
   * The same voxels in another file; empty unless each is exactly one of that file's.
   *
   * @param map three rows of four that take this file's (i, j, k, 1) to the other's indices
   */
  Optional<Lattice> through(Volume other, double[] map) {
    int[] first = new int[3];
    int[] steps = new int[3];
    int start = 0;
    for (int axis = 0, stride = 1; axis < 3; stride *= other.side(axis++)) {
      for (int corner = 0; corner < 8; corner++) {
        double exact = map[4 * axis + 3];
        long whole = 0;
        for (int n = 0; n < 3; n++) {
          int place = (corner >> n & 1) * (box.side(n) - 1);
          double slope = map[4 * axis + fileAxes[n]];
          exact += slope * (reversed[n] ? box.side(n) - 1 - place : place);
          whole += Math.round(reversed[n] ? -slope : slope) * place;
        }
        first[axis] = corner == 0 ? (int) Math.round(exact) : first[axis];
        whole += first[axis];
        if (!(Math.abs(exact - whole) <= TOLERANCE) || whole < 0 || whole >= other.side(axis)) {
          return Optional.empty();
        }
      }
      start += first[axis] * stride;
      for (int n = 0; n < 3; n++) {
        steps[n] +=
            (int) Math.round(map[4 * axis + fileAxes[n]]) * (reversed[n] ? -stride : stride);
      }
    }
    return Optional.of(new Lattice(box, fileAxes, reversed, start, steps));
  }
}
