package org.lightloop.app.segmentation;

import java.util.stream.IntStream;
import org.lightloop.compute.kernel.Cores;

/** Trilinear resampling between two blocks that fill the same space. */
record Stretch(Box from, Box to) {
  /** A value for each voxel of the source. */
  interface Source {
    double at(int z, int y, int x);
  }

  /** Takes each voxel of the result. It is called from several threads, a plane on each. */
  interface Target {
    void put(int z, int y, int x, double value);
  }

  void run(Source source, Target target) {
    double[][] places = new double[3][];
    for (int axis = 0; axis < 3; axis++) {
      double ratio = (double) from.side(axis) / to.side(axis);
      int last = from.side(axis) - 1;
      places[axis] =
          IntStream.range(0, to.side(axis))
              .mapToDouble(i -> Math.clamp((i + 0.5) * ratio - 0.5, 0, last))
              .toArray();
    }
    Cores.forEach(
        to.depth(),
        z -> {
          for (int y = 0; y < to.height(); y++) {
            for (int x = 0; x < to.width(); x++) {
              target.put(z, y, x, between(source, places[0][z], places[1][y], places[2][x]));
            }
          }
        });
  }

  /** Reads a neighbour only if it has any weight, so whole coordinates cost one read. */
  static double between(Source source, double z, double y, double x) {
    int plane = (int) Math.floor(z);
    double near = withinPlane(source, plane, y, x);
    return z == plane ? near : near + (z - plane) * (withinPlane(source, plane + 1, y, x) - near);
  }

  private static double withinPlane(Source source, int z, double y, double x) {
    int row = (int) Math.floor(y);
    double near = withinRow(source, z, row, x);
    return y == row ? near : near + (y - row) * (withinRow(source, z, row + 1, x) - near);
  }

  private static double withinRow(Source source, int z, int y, double x) {
    int column = (int) Math.floor(x);
    double near = source.at(z, y, column);
    return x == column ? near : near + (x - column) * (source.at(z, y, column + 1) - near);
  }
}
