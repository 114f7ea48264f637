package org.lightloop.app.segmentation;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Elements;

/** Predicts a whole scan, window by window. Where windows overlap, their middles count most. */
final class SlidingWindows {
  /** Slices go through the network in batches of about this many pixels. */
  private static final int PIXELS_PER_PASS = 1 << 17;

  private final Prepared scan;
  private final Box window;
  private final boolean slices;
  private final int[][] starts = new int[3][];

  /** For each axis, the sum of the windows' weights at each place. */
  private final float[][] cover = new float[3][];

  SlidingWindows(Prepared scan, SegmentationSettings settings) {
    this.scan = scan;
    window = Box.of(settings.window().isEmpty() ? settings.patch() : settings.window());
    slices = settings.isSlices();
    for (int axis = 0; axis < 3; axis++) {
      int side = window.side(axis);
      int room = scan.box().side(axis) - side;
      int gaps =
          Math.ceilDiv(Math.max(0, room), Math.max(1, (int) (side * (1 - settings.overlap()))));
      starts[axis] =
          IntStream.rangeClosed(0, gaps).map(i -> gaps == 0 ? room / 2 : i * room / gaps).toArray();
      cover[axis] = new float[scan.box().side(axis)];
      for (int start : starts[axis]) {
        for (int at = Math.max(0, start); at < Math.min(cover[axis].length, start + side); at++) {
          cover[axis][at] += weight(at - start, axis);
        }
      }
    }
  }

  /** The probability of the foreground at each voxel. */
  float[] predict(Supplier<Tape> tapes, UnaryOperator<Tensor> network) {
    List<int[]> corners = new ArrayList<>();
    for (int z : starts[0]) {
      for (int y : starts[1]) {
        IntStream.of(starts[2]).forEach(x -> corners.add(new int[] {z, y, x}));
      }
    }
    float[] chances = new float[scan.box().voxels()];
    int batch = slices ? Math.clamp(PIXELS_PER_PASS / window.voxels(), 1, 8) : 1;
    for (int first = 0; first < corners.size(); first += batch) {
      List<int[]> some = corners.subList(first, Math.min(corners.size(), first + batch));
      try (Tape tape = tapes.get()) {
        Tensor input = tape.empty(window.shape(some.size(), slices));
        input.floats().clear();
        Floats values = input.floats();
        forEachVoxel(some, (at, z, y, x, _) -> values.set(at, scan.at(z, y, x)));
        Floats logits = network.apply(input).floats();
        if (!Float.isFinite(Elements.sum(logits))) {
          throw new IllegalStateException("the network gave values that are not finite");
        }
        Floats answers = tape.empty(window.shape(some.size(), slices)).floats();
        Elements.sigmoid(logits, answers);
        forEachVoxel(
            some,
            (at, z, y, x, share) -> chances[scan.box().index(z, y, x)] += share * answers.get(at));
      }
    }
    return chances;
  }

  private interface Visitor {
    void visit(int inBatch, int z, int y, int x, float share);
  }

  /** Visits the voxels of these windows that lie within the scan. */
  private void forEachVoxel(List<int[]> corners, Visitor visitor) {
    Box box = scan.box();
    for (int n = 0; n < corners.size(); n++) {
      int[] corner = corners.get(n);
      for (int z = Math.max(0, corner[0]);
          z < Math.min(box.depth(), corner[0] + window.depth());
          z++) {
        for (int y = Math.max(0, corner[1]);
            y < Math.min(box.height(), corner[1] + window.height());
            y++) {
          float rowShare =
              weight(z - corner[0], 0) * weight(y - corner[1], 1) / (cover[0][z] * cover[1][y]);
          int row = n * window.voxels() + window.index(z - corner[0], y - corner[1], -corner[2]);
          for (int x = Math.max(0, corner[2]);
              x < Math.min(box.width(), corner[2] + window.width());
              x++) {
            visitor.visit(row + x, z, y, x, rowShare * weight(x - corner[2], 2) / cover[2][x]);
          }
        }
      }
    }
  }

  private float weight(int index, int axis) {
    return Math.min(index + 1, window.side(axis) - index);
  }
}
