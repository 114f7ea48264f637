package org.lightloop.api.report;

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
    PHASE
  }

  /** Text in rows and columns. */
  record Table(String title, List<String> columns, List<List<String>> rows) implements Figure {}
}
