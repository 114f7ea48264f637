package org.lightloop.compute.kernel;

import static org.lightloop.compute.kernel.Addresses.OFFSET;
import static org.lightloop.compute.kernel.Addresses.bytes;
import static org.lightloop.compute.kernel.Lanes.broadcast;

import jdk.incubator.vector.FloatVector;
import org.lightloop.api.data.Floats;

/**
 * Products of row-major matrices, added to their result. The order of each sum depends only on the
 * sizes and the vector width. The inner loops have no masks or branches: with them, the JIT runs
 * out of room to keep twelve running sums in registers.
 */
public final class MatrixProduct {
  private static final int TILE_ROWS = 4;

  private static final int TILE_COLUMNS = Lanes.ROW;
  private static final int PANEL = TILE_COLUMNS * Lanes.COUNT;
  private static final int PANEL_BYTES = PANEL * Float.BYTES;

  /** Below this many multiplications, a second core costs more than it saves. */
  private static final long WORTH_SHARING = 1 << 19;

  /** Below this depth, summing across the lanes costs more than transposing the right side. */
  private static final int WORTH_DOT_PRODUCTS = 8 * Lanes.COUNT;

  private final int rows;
  private final int depth;
  private final int columns;

  /** For a result of {@code rows} by {@code columns}, each a sum of {@code depth} products. */
  public MatrixProduct(int rows, int depth, int columns) {
    this.rows = rows;
    this.depth = depth;
    this.columns = columns;
  }

  /** result += left[rows, depth] right[depth, columns]. */
  public void add(Floats left, Floats right, Floats result) {
    addByPanels(left, false, right, false, result);
  }

  /** result += transpose(left[depth, rows]) right[depth, columns]. */
  public void addWithLeftTransposed(Floats left, Floats right, Floats result) {
    addByPanels(left, true, right, false, result);
  }

  /** result += left[rows, depth] transpose(right[columns, depth]). */
  public void addWithRightTransposed(Floats left, Floats right, Floats result) {
    try (Pins pins = new Pins()) {
      if (depth < WORTH_DOT_PRODUCTS) {
        addByPanels(left, false, right, true, result);
        return;
      }
      long leftAt = pins.address(left, Math.multiplyExact(rows, depth));
      long rightAt = pins.address(right, Math.multiplyExact(columns, depth));
      result.requireLength(rows * columns);
      int across = Math.ceilDiv(columns, TILE_COLUMNS);
      share(
          Math.ceilDiv(rows, TILE_ROWS) * across,
          (from, to, _) -> {
            Floats sums = Scratch.floats(TILE_ROWS * PANEL);
            for (int tile = from; tile < to; tile++) {
              int row = tile / across * TILE_ROWS;
              int column = tile % across * TILE_COLUMNS;
              dotProducts(leftAt, row, rightAt, column, sums.memory().address());
              addAcrossLanes(sums.memory().address(), left, row, right, column, result);
            }
          });
    }
  }

  /** Copies a few columns of the right side into a padded panel, and runs down the left side. */
  private void addByPanels(
      Floats left, boolean leftTransposed, Floats right, boolean rightTransposed, Floats result) {
    try (Pins pins = new Pins()) {
      long leftAt = pins.address(left, Math.multiplyExact(rows, depth));
      right.requireLength(Math.multiplyExact(depth, columns));
      long resultAt = pins.address(result, Math.multiplyExact(rows, columns));
      int down = Math.ceilDiv(rows, TILE_ROWS);
      share(
          down * Math.ceilDiv(columns, PANEL),
          (from, to, _) -> {
            Floats panel = Scratch.floats((long) (depth + TILE_ROWS) * PANEL);
            long panelAt = panel.memory().address();
            long sums = panelAt + (long) depth * PANEL_BYTES;
            for (int tile = from; tile < to; tile++) {
              int row = tile % down * TILE_ROWS;
              int column = tile / down * PANEL;
              if (tile == from || row == 0) {
                pack(right, rightTransposed, column, panel);
              }
              scaledRows(
                  leftAt,
                  row,
                  leftTransposed ? 1 : depth,
                  leftTransposed ? rows : 1,
                  panelAt,
                  sums);
              addAlongLanes(sums, resultAt, row, column);
            }
          });
    }
  }

  private void share(int tiles, Cores.Range range) {
    Cores.splitIf((long) rows * depth * columns >= WORTH_SHARING, tiles, range);
  }

  private void pack(Floats right, boolean transposed, int column, Floats panel) {
    try (Pins pins = new Pins()) {
      int width = Math.min(PANEL, columns - column);
      if (width < PANEL) {
        panel.clear();
      }
      if (transposed) {
        for (int j = 0; j < width; j++) {
          for (int k = 0; k < depth; k++) {
            panel.set(k * PANEL + j, right.get((column + j) * depth + k));
          }
        }
        return;
      }
      long from = pins.address(right, depth * columns) + (long) column * Float.BYTES;
      long to = panel.memory().address();
      for (int k = 0; k < depth; k++, from += (long) columns * Float.BYTES, to += PANEL_BYTES) {
        for (int j = 0; j < width; j += Lanes.COUNT) {
          Lanes.store(Lanes.load(from, j, width), to + (long) j * Float.BYTES);
        }
      }
    }
  }

  /** A tile that hangs over the edge repeats the last line, and its extra sums are dropped. */
  private static long line(long base, int index, int count, int step) {
    return Lanes.plausible(base + (long) Math.min(index, count - 1) * step * Float.BYTES);
  }

  /** Leaves out what does not fill a vector at the end of each line. */
  private void dotProducts(long left, int row, long right, int column, long sums) {
    long a0 = line(left, row, rows, depth);
    long a1 = line(left, row + 1, rows, depth);
    long a2 = line(left, row + 2, rows, depth);
    long a3 = line(left, row + 3, rows, depth);
    long b0 = line(right, column, columns, depth);
    long b1 = line(right, column + 1, columns, depth);
    long b2 = line(right, column + 2, columns, depth);
    FloatVector s00 = Lanes.all(0), s01 = s00, s02 = s00, s10 = s00, s11 = s00, s12 = s00;
    FloatVector s20 = s00, s21 = s00, s22 = s00, s30 = s00, s31 = s00, s32 = s00;
    int end = Math.multiplyExact(depth / Lanes.COUNT, Lanes.BYTES);
    for (int at = 0; (at & OFFSET) < end; at += Lanes.BYTES) {
      long k = at & OFFSET;
      FloatVector y0 = Lanes.load(b0 + k), y1 = Lanes.load(b1 + k), y2 = Lanes.load(b2 + k);
      FloatVector x = Lanes.load(a0 + k);
      s00 = x.fma(y0, s00);
      s01 = x.fma(y1, s01);
      s02 = Lanes.fmaThird(x, y2, s02);
      x = Lanes.load(a1 + k);
      s10 = x.fma(y0, s10);
      s11 = x.fma(y1, s11);
      s12 = Lanes.fmaThird(x, y2, s12);
      x = Lanes.load(a2 + k);
      s20 = x.fma(y0, s20);
      s21 = x.fma(y1, s21);
      s22 = Lanes.fmaThird(x, y2, s22);
      x = Lanes.load(a3 + k);
      s30 = x.fma(y0, s30);
      s31 = x.fma(y1, s31);
      s32 = Lanes.fmaThird(x, y2, s32);
    }
    Lanes.storeRow(s00, s01, s02, sums);
    Lanes.storeRow(s10, s11, s12, sums + PANEL_BYTES);
    Lanes.storeRow(s20, s21, s22, sums + 2L * PANEL_BYTES);
    Lanes.storeRow(s30, s31, s32, sums + 3L * PANEL_BYTES);
  }

  private void scaledRows(long left, int row, int rowStep, int depthStep, long panel, long sums) {
    long a0 = line(left, row, rows, rowStep);
    long a1 = line(left, row + 1, rows, rowStep);
    long a2 = line(left, row + 2, rows, rowStep);
    long a3 = line(left, row + 3, rows, rowStep);
    FloatVector s00 = Lanes.all(0), s01 = s00, s02 = s00, s10 = s00, s11 = s00, s12 = s00;
    FloatVector s20 = s00, s21 = s00, s22 = s00, s30 = s00, s31 = s00, s32 = s00;
    long first = Lanes.plausible(panel);
    int end = Math.multiplyExact(depth, PANEL_BYTES);
    long step = bytes(depthStep);
    long passed = 0;
    for (int down = 0; (down & OFFSET) < end; down += PANEL_BYTES, passed += step) {
      long along = passed & (1L << 40) - 1;
      long b = first + (down & OFFSET);
      FloatVector y0 = Lanes.load(b), y1 = Lanes.load(b + Lanes.BYTES);
      FloatVector y2 = Lanes.loadThird(b);
      FloatVector x = broadcast(a0 + along);
      s00 = x.fma(y0, s00);
      s01 = x.fma(y1, s01);
      s02 = Lanes.fmaThird(x, y2, s02);
      x = broadcast(a1 + along);
      s10 = x.fma(y0, s10);
      s11 = x.fma(y1, s11);
      s12 = Lanes.fmaThird(x, y2, s12);
      x = broadcast(a2 + along);
      s20 = x.fma(y0, s20);
      s21 = x.fma(y1, s21);
      s22 = Lanes.fmaThird(x, y2, s22);
      x = broadcast(a3 + along);
      s30 = x.fma(y0, s30);
      s31 = x.fma(y1, s31);
      s32 = Lanes.fmaThird(x, y2, s32);
    }
    Lanes.storeRow(s00, s01, s02, sums);
    Lanes.storeRow(s10, s11, s12, sums + PANEL_BYTES);
    Lanes.storeRow(s20, s21, s22, sums + 2L * PANEL_BYTES);
    Lanes.storeRow(s30, s31, s32, sums + 3L * PANEL_BYTES);
  }

  private void addAcrossLanes(
      long sums, Floats left, int row, Floats right, int column, Floats result) {
    float[] three = new float[3];
    for (int i = 0; i < Math.min(TILE_ROWS, rows - row); i++) {
      Lanes.sumRow(sums + (long) i * PANEL_BYTES, three);
      for (int j = 0; j < Math.min(TILE_COLUMNS, columns - column); j++) {
        float sum = three[j];
        for (int k = depth - depth % Lanes.COUNT; k < depth; k++) {
          sum += left.get((row + i) * depth + k) * right.get((column + j) * depth + k);
        }
        result.add((row + i) * columns + column + j, sum);
      }
    }
  }

  private void addAlongLanes(long sums, long result, int row, int column) {
    for (int i = 0; i < Math.min(TILE_ROWS, rows - row); i++) {
      long line = line(result, row + i, rows, columns);
      for (int j = 0; j < Math.min(PANEL, columns - column); j += Lanes.COUNT) {
        Lanes.addTo(
            Lanes.load(sums + (long) (i * PANEL + j) * Float.BYTES), line, column + j, columns);
      }
    }
  }
}
