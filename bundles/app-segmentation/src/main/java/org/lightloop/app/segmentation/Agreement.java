package org.lightloop.app.segmentation;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.api.report.Figure;

/**
 * How one prediction agrees with its label: voxel counts, and an overlay of the slice with the most
 * foreground.
 */
record Agreement(
    float hits, float falseAlarms, float misses, float rejections, Figure.Picture overlay) {
  static final List<String> METRICS =
      List.of("dice", "specificity", "sensitivity", "precision", "f1", "f2");

  private static final int LARGEST_OVERLAY = 256;
  private static final int HEAD = 5;
  private static final int GREYS = 64;

  static Agreement of(Mask mask, Scan scan, Scan truth, Prepared prepared) {
    Box box = scan.box();
    Stretch.Source kind =
        (z, y, x) ->
            (truth.at(z, y, x) > 0 ? 1 : 0) + 2 * mask.voxels()[scan.lattice().index(z, y, x)];
    long[][] counts = new long[box.depth()][4];
    new Stretch(box, box).run(kind, (z, _, _, value) -> counts[z][(int) value]++);
    float[] totals = new float[4];
    for (int k = 0; k < totals.length; k++) {
      int column = k;
      totals[k] = Stream.of(counts).mapToLong(plane -> plane[column]).sum();
    }
    int fullest =
        IntStream.range(0, box.depth())
            .boxed()
            .max(Comparator.comparingLong(z -> counts[z][1] + counts[z][3]))
            .orElseThrow();
    return new Agreement(
        totals[3], totals[2], totals[1], totals[0], overlay(kind, box, fullest, prepared));
  }

  /** Seen from above the head, with the patient's front at the top. */
  private static Figure.Picture overlay(Stretch.Source kind, Box box, int z, Prepared prepared) {
    int stride = Math.ceilDiv(Math.max(box.height(), box.width()), LARGEST_OVERLAY);
    Box shown = new Box(1, Math.ceilDiv(box.height(), stride), Math.ceilDiv(box.width(), stride));
    Box working = prepared.box();
    double[] greys = new double[shown.voxels()];
    float[] values = new float[greys.length];
    for (int i = 0; i < greys.length; i++) {
      int y = box.height() - 1 - i / shown.width() * stride;
      int x = i % shown.width() * stride;
      greys[i] =
          prepared.at(
              z * working.depth() / box.depth(),
              y * working.height() / box.height(),
              x * working.width() / box.width());
      values[i] = (float) kind.at(z, y, x) * GREYS;
    }
    var range = Arrays.stream(greys).summaryStatistics();
    for (int i = 0; i < greys.length; i++) {
      values[i] =
          (values[i]
                  + Math.round(
                      (GREYS - 1)
                          * (greys[i] - range.getMin())
                          / (range.getMax() - range.getMin())))
              / (4 * GREYS - 1);
    }
    return new Figure.Picture(shown.height(), shown.width(), values, Figure.Palette.OVERLAY);
  }

  static Agreement unpack(float[] summary) {
    int width = (int) summary[HEAD - 1];
    float[] picture = Arrays.copyOfRange(summary, HEAD, summary.length);
    return new Agreement(
        summary[0],
        summary[1],
        summary[2],
        summary[3],
        new Figure.Picture(picture.length / width, width, picture, Figure.Palette.OVERLAY));
  }

  float[] pack() {
    return FloatBuffer.allocate(HEAD + overlay.values().length)
        .put(new float[] {hits, falseAlarms, misses, rejections, overlay.width()})
        .put(overlay.values())
        .array();
  }

  /** In the order of {@link #METRICS}. For two classes, F1 is Dice. */
  double[] metrics() {
    double dice = ratio(2.0 * hits, falseAlarms + misses);
    return new double[] {
      dice,
      ratio(rejections, falseAlarms),
      ratio(hits, misses),
      ratio(hits, falseAlarms),
      dice,
      ratio(5.0 * hits, falseAlarms + 4.0 * misses)
    };
  }

  /** With nothing to count, it is 1 if the prediction is faultless and 0 if not. */
  private double ratio(double right, double wrong) {
    return right + wrong > 0 ? right / (right + wrong) : falseAlarms + misses == 0 ? 1 : 0;
  }
}
