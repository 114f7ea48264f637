package org.lightloop.app.segmentation;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.lightloop.api.data.Floats;

/**
 * Where one training patch lies in its scan: a place, a turn, a zoom, a flip and a smooth
 * distortion.
 */
final class RandomPatch {
  /** The distortion is interpolated between this many random shifts along each axis. */
  private static final int KNOTS = 4;

  private final TrainingScan scan;
  private final Box patch;
  private final double[] centre = new double[3];
  private final double[][] matrix = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  private final double[][] shifts = new double[3][KNOTS * KNOTS * KNOTS];

  RandomPatch(TrainingScan scan, SegmentationSettings settings, RandomGenerator random) {
    this.scan = scan;
    patch = Box.of(settings.patch());
    place(settings.foreground(), random);
    distort(settings.augment(), settings.isSlices() ? 1 : 0, random);
  }

  /**
   * A patch stays within a larger scan, and holds the whole of a smaller one, padded with zeros.
   */
  private void place(double foreground, RandomGenerator random) {
    Box box = scan.box();
    boolean aimed = scan.landmarks().length > 0 && random.nextDouble() < foreground;
    int voxel = aimed ? scan.landmarks()[random.nextInt(scan.landmarks().length)] : 0;
    int[] target = {
      voxel / box.width() / box.height(), voxel / box.width() % box.height(), voxel % box.width()
    };
    for (int axis = 0; axis < 3; axis++) {
      int room = box.side(axis) - patch.side(axis);
      int corner =
          aimed && room > 0
              ? Math.clamp(target[axis] - patch.side(axis) / 2, 0, room)
              : random.nextInt(Math.min(0, room), Math.max(0, room) + 1);
      centre[axis] = corner + (patch.side(axis) - 1) / 2.0;
    }
  }

  private void distort(
      SegmentationSettings.Augmentation augment, int firstAxis, RandomGenerator random) {
    double zoom = 1 + augment.zoom() * random.nextDouble(-1, 1);
    for (int axis = firstAxis; axis < 3; axis++) {
      matrix[axis][axis] = axis == 1 && random.nextDouble() < augment.flip() ? -zoom : zoom;
      Arrays.setAll(shifts[axis], _ -> augment.distortion() * random.nextDouble(-1, 1));
    }
    for (int a = firstAxis; a < 3; a++) {
      for (int b = a + 1; b < 3; b++) {
        double angle = Math.toRadians(augment.rotation()) * random.nextDouble(-1, 1);
        double[] first = matrix[a].clone();
        double[] second = matrix[b].clone();
        Arrays.setAll(
            matrix[a], i -> StrictMath.cos(angle) * first[i] - StrictMath.sin(angle) * second[i]);
        Arrays.setAll(
            matrix[b], i -> StrictMath.sin(angle) * first[i] + StrictMath.cos(angle) * second[i]);
      }
    }
  }

  /** Cuts one row of the scan, by trilinear interpolation. */
  void imageRow(int z, int y, Floats to) {
    double[][] at = positions(z, y);
    Stretch.Source image = scan::imageAt;
    for (int x = 0; x < patch.width(); x++) {
      to.set(patch.index(z, y, x), (float) Stretch.between(image, at[0][x], at[1][x], at[2][x]));
    }
  }

  /** Cuts one row of the label, by the nearest voxel. */
  void labelRow(int z, int y, Floats to) {
    double[][] at = positions(z, y);
    for (int x = 0; x < patch.width(); x++) {
      to.set(
          patch.index(z, y, x),
          scan.labelAt(
              (int) Math.rint(at[0][x]), (int) Math.rint(at[1][x]), (int) Math.rint(at[2][x])));
    }
  }

  /** For each axis of the scan, where the voxels of one row of the patch come from. */
  private double[][] positions(int z, int y) {
    double[][] positions = new double[3][patch.width()];
    double[] knots = new double[KNOTS];
    for (int axis = 0; axis < 3; axis++) {
      double[] shift = shifts[axis];
      double[] row = matrix[axis];
      for (int knot = 0; knot < KNOTS; knot++) {
        knots[knot] =
            Stretch.between(
                (a, b, c) -> shift[(a * KNOTS + b) * KNOTS + c], knotOf(z, 0), knotOf(y, 1), knot);
      }
      double start =
          centre[axis]
              + row[0] * (z - (patch.depth() - 1) / 2.0)
              + row[1] * (y - (patch.height() - 1) / 2.0)
              - row[2] * (patch.width() - 1) / 2.0;
      double perVoxel = knotOf(1, 2);
      for (int x = 0; x < patch.width(); x++) {
        int knot = (int) (x * perVoxel);
        positions[axis][x] =
            start
                + row[2] * x
                + knots[knot]
                + (x * perVoxel - knot) * (knots[knot + 1] - knots[knot]);
      }
    }
    return positions;
  }

  private double knotOf(int index, int axis) {
    return index * (KNOTS - 1.0) / patch.side(axis);
  }
}
