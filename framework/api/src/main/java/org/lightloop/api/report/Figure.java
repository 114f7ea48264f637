package org.lightloop.api.report;

import java.util.Arrays;
import java.util.List;

/** Something to show in a report, as plain data. All text is shown as text, never as markup. */
public sealed interface Figure {
  String title();

  /** Lines or points on shared axes. */
  record Chart(String title, String xLabel, String yLabel, List<Series> series) implements Figure {}

  /** One named set of points; {@code joined} draws a line through them. */
  record Series(String name, double[] x, double[] y, boolean joined) {}

  /** {@code counts[i][j]} cases of class {@code i} were called {@code j}. */
  record Confusion(String title, List<String> classes, long[][] counts) implements Figure {}

  /** A grid of pictures under column headings. */
  record Gallery(String title, List<String> columns, List<PictureRow> rows) implements Figure {}

  /** One row of a gallery. */
  record PictureRow(String label, List<Picture> pictures) {}

  /** Values row by row, where 0 to 1 spans the palette. */
  record Picture(int height, int width, float[] values, Palette palette) {}

  /** How values become colours. */
  enum Palette {
    INTENSITY,
    /** Cyclic: 0 and 1 look the same. */
    PHASE,
    /**
     * A grey scan under two masks. Each quarter of the range runs from dark to bright: in neither
     * mask, in the first only, in the second only, and in both.
     */
    OVERLAY
  }

  /** The spread of several sets of values, side by side. */
  record Violins(String title, List<Distribution> distributions) implements Figure {}

  /** The values of one violin. */
  record Distribution(String name, double[] values) {
    /** The value below which this share lies, interpolated between neighbours. */
    public double quantile(double share) {
      double[] sorted = Arrays.stream(values).sorted().toArray();
      double place = share * (sorted.length - 1);
      double below = sorted[(int) place];
      return below + place % 1 * (sorted[(int) Math.ceil(place)] - below);
    }
  }

  /** Text in rows and columns. */
  record Table(String title, List<String> columns, List<List<String>> rows) implements Figure {}
}
