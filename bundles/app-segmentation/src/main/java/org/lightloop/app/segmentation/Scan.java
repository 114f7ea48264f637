package org.lightloop.app.segmentation;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.Volume;

/** A volume from a file, seen in the standard orientation. */
record Scan(Path path, Volume volume, Lattice lattice) {
  static Scan read(Path path, DataFiles files) {
    Volume volume =
        Volume.of(files.readAll(path))
            .orElseThrow(
                () -> new BadInputException(path + ": is not a NIfTI volume or a DICOM series"));
    if (volume.stored().length() != (long) volume.side(0) * volume.side(1) * volume.side(2)) {
      throw new BadInputException(
          path + ": has the shape " + volume.shape() + ", but a scan is one volume of one channel");
    }
    if (!(Math.abs(determinant(volume.affine())) > 0)) {
      throw new BadInputException(path + ": its affine gives its voxels no size");
    }
    return new Scan(path, volume, Lattice.upright(volume));
  }

  Box box() {
    return lattice.box();
  }

  double at(int z, int y, int x) {
    return volume.value(lattice.index(z, y, x));
  }

  /**
   * This label, voxel for voxel beside {@code image}: by the affines, or by {@code axes} if given.
   */
  Scan alignedTo(Scan image, List<String> axes) {
    double[] map = axes.isEmpty() ? fromAffines(image.volume.affine()) : fromAxes(axes);
    boolean sameSize = volume.stored().length() == image.volume.stored().length();
    return image
        .lattice
        .through(volume, map)
        .filter(_ -> axes.isEmpty() || sameSize)
        .map(aligned -> new Scan(path, volume, aligned))
        .orElseThrow(
            () ->
                new BadInputException(
                    "the label %s (shape %s, affine %s) does not lie on the voxels of %s (shape %s, affine %s); resample it, or set application.label_axes if only its affine is wrong"
                        .formatted(
                            path,
                            volume.shape(),
                            rounded(volume),
                            image.path,
                            image.volume.shape(),
                            rounded(image.volume))));
  }

  private static String rounded(Volume volume) {
    return Arrays.toString(
        Arrays.stream(volume.affine()).map(value -> Math.round(value * 100) / 100.0).toArray());
  }

  private double[] fromAxes(List<String> axes) {
    double[] map = new double[12];
    for (int axis = 0; axis < 3; axis++) {
      String name = axes.get(axis);
      int own = name.charAt(name.length() - 1) - 'i';
      boolean reversed = name.startsWith("-");
      map[4 * own + axis] = reversed ? -1 : 1;
      map[4 * own + 3] = reversed ? volume.side(own) - 1 : 0;
    }
    return map;
  }

  /** The inverse of this affine times the image's, by Cramer's rule. */
  private double[] fromAffines(double[] image) {
    double[] own = volume.affine();
    double[] map = new double[12];
    for (int i = 0; i < map.length; i++) {
      double[] replaced = own.clone();
      for (int row = 0; row < 3; row++) {
        replaced[4 * row + i / 4] = image[4 * row + i % 4] - (i % 4 == 3 ? own[4 * row + 3] : 0);
      }
      map[i] = determinant(replaced) / determinant(own);
    }
    return map;
  }

  private static double determinant(double[] m) {
    return m[0] * (m[5] * m[10] - m[6] * m[9])
        - m[1] * (m[4] * m[10] - m[6] * m[8])
        + m[2] * (m[4] * m[9] - m[5] * m[8]);
  }
}
