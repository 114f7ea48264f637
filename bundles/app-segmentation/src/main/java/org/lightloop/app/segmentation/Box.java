package org.lightloop.app.segmentation;

import java.util.List;

/** The sides of a block of voxels, whose index runs fastest along the last. */
record Box(int depth, int height, int width) {
  /** Two sides make a slice. */
  static Box of(List<Integer> sides) {
    return new Box(
        sides.size() == 2 ? 1 : sides.getFirst(), sides.get(sides.size() - 2), sides.getLast());
  }

  int side(int axis) {
    return axis == 0 ? depth : axis == 1 ? height : width;
  }

  int voxels() {
    return Math.multiplyExact(depth, Math.multiplyExact(height, width));
  }

  int index(int z, int y, int x) {
    return (z * height + y) * width + x;
  }

  /** The shape of a tensor that holds {@code batch} of these. */
  int[] shape(int batch, boolean slices) {
    return slices ? new int[] {batch, height, width} : new int[] {batch, depth, height, width};
  }
}
