package org.lightloop.compute.kernel;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.ref.Reference;
import jdk.incubator.vector.FloatVector;
import org.lightloop.api.data.Floats;

/**
 * Products of row-major matrices, added to their result. The order of each sum depends only on the
 * sizes and the vector width.
 */
public final class MatrixProduct {
  /** Twelve running sums and their operands fill AVX2's sixteen registers. */
  private static final int TILE_ROWS = 4;

  private static final int TILE_COLUMNS = 3;

  /** Below this many multiplications, a second core costs more than it saves. */
  private static final long WORTH_SHARING = 1 << 19;

  /** Below this depth, summing across the lanes costs more than transposing the right side. */
  private static final int WORTH_DOT_PRODUCTS = 8 * Lanes.COUNT;

  private static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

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
    addScaledRows(left, depth, 1, right, result);
  }

  /** result += transpose(left[depth, rows]) right[depth, columns]. */
  public void addWithLeftTransposed(Floats left, Floats right, Floats result) {
    addScaledRows(left, 1, rows, right, result);
  }

  /** result += left[rows, depth] transpose(right[columns, depth]). */
  public void addWithRightTransposed(Floats left, Floats right, Floats result) {
    long rightAt = Lanes.address(right, Math.multiplyExact(columns, depth));
    if (depth < WORTH_DOT_PRODUCTS) {
      Floats transposed = Scratch.floats(right.length());
      for (int column = 0; column < columns; column++) {
        for (int k = 0; k < depth; k++) {
          transposed.set(k * columns + column, right.get(column * depth + k));
        }
      }
      add(left, transposed, result);
      return;
    }
    long leftAt = Lanes.address(left, Math.multiplyExact(rows, depth));
    result.requireLength(rows * columns);
    int across = Math.ceilDiv(columns, TILE_COLUMNS);
    share(
        Math.ceilDiv(rows, TILE_ROWS) * across,
        (from, to, _) -> {
          float[] sums = new float[TILE_ROWS * TILE_COLUMNS * Lanes.COUNT];
          for (int tile = from; tile < to; tile++) {
            int row = tile / across * TILE_ROWS;
            int column = tile % across * TILE_COLUMNS;
            dotProducts(leftAt, row, rightAt, column, sums);
            addAcrossLanes(sums, result, row, column);
          }
        });
    Reference.reachabilityFence(left);
    Reference.reachabilityFence(right);
  }

  private void addScaledRows(Floats left, int rowStep, int depthStep, Floats right, Floats result) {
    long leftAt = Lanes.address(left, Math.multiplyExact(rows, depth));
    long rightAt = Lanes.address(right, Math.multiplyExact(depth, columns));
    long resultAt = Lanes.address(result, Math.multiplyExact(rows, columns));
    int down = Math.ceilDiv(rows, TILE_ROWS);
    int width = TILE_COLUMNS * Lanes.COUNT;
    share(
        down * Math.ceilDiv(columns, width),
        (from, to, _) -> {
          float[] sums = new float[TILE_ROWS * width];
          for (int tile = from; tile < to; tile++) {
            int row = tile % down * TILE_ROWS;
            int column = tile / down * width;
            scaledRows(leftAt, row, rowStep, depthStep, rightAt, column, sums);
            addAlongLanes(sums, resultAt, row, column);
          }
        });
    Reference.reachabilityFence(left);
    Reference.reachabilityFence(right);
    Reference.reachabilityFence(result);
  }

  private void share(int tiles, Cores.Range range) {
    if ((long) rows * depth * columns < WORTH_SHARING) {
      range.run(0, tiles, 0);
    } else {
      Cores.split(tiles, range);
    }
  }

  /** A tile that hangs over the edge repeats the last line, and its extra sums are dropped. */
  private static long line(long base, int index, int count, int step) {
    return base + (long) Math.min(index, count - 1) * step * Float.BYTES;
  }

  private void dotProducts(long left, int row, long right, int column, float[] sums) {
    int n = depth;
    long a0 = line(left, row, rows, n);
    long a1 = line(left, row + 1, rows, n);
    long a2 = line(left, row + 2, rows, n);
    long a3 = line(left, row + 3, rows, n);
    long b0 = line(right, column, columns, n);
    long b1 = line(right, column + 1, columns, n);
    long b2 = line(right, column + 2, columns, n);
    FloatVector s00 = Lanes.all(0), s01 = s00, s02 = s00, s10 = s00, s11 = s00, s12 = s00;
    FloatVector s20 = s00, s21 = s00, s22 = s00, s30 = s00, s31 = s00, s32 = s00;
    for (int k = 0; k < n; k += Lanes.COUNT) {
      FloatVector y0 = Lanes.load(b0, k, n), y1 = Lanes.load(b1, k, n), y2 = Lanes.load(b2, k, n);
      FloatVector x = Lanes.load(a0, k, n);
      s00 = x.fma(y0, s00);
      s01 = x.fma(y1, s01);
      s02 = x.fma(y2, s02);
      x = Lanes.load(a1, k, n);
      s10 = x.fma(y0, s10);
      s11 = x.fma(y1, s11);
      s12 = x.fma(y2, s12);
      x = Lanes.load(a2, k, n);
      s20 = x.fma(y0, s20);
      s21 = x.fma(y1, s21);
      s22 = x.fma(y2, s22);
      x = Lanes.load(a3, k, n);
      s30 = x.fma(y0, s30);
      s31 = x.fma(y1, s31);
      s32 = x.fma(y2, s32);
    }
    keep(s00, s01, s02, sums, 0);
    keep(s10, s11, s12, sums, 1);
    keep(s20, s21, s22, sums, 2);
    keep(s30, s31, s32, sums, 3);
  }

  private void scaledRows(
      long left, int row, int rowStep, int depthStep, long right, int column, float[] sums) {
    int n = columns;
    long a0 = line(left, row, rows, rowStep);
    long a1 = line(left, row + 1, rows, rowStep);
    long a2 = line(left, row + 2, rows, rowStep);
    long a3 = line(left, row + 3, rows, rowStep);
    int second = column + Lanes.COUNT < n ? column + Lanes.COUNT : column;
    int third = second + Lanes.COUNT < n ? second + Lanes.COUNT : column;
    FloatVector s00 = Lanes.all(0), s01 = s00, s02 = s00, s10 = s00, s11 = s00, s12 = s00;
    FloatVector s20 = s00, s21 = s00, s22 = s00, s30 = s00, s31 = s00, s32 = s00;
    long along = 0;
    long b = right;
    for (int k = 0; k < depth; k++) {
      FloatVector y0 = Lanes.load(b, column, n);
      FloatVector y1 = Lanes.load(b, second, n);
      FloatVector y2 = Lanes.load(b, third, n);
      FloatVector x = Lanes.all(MEMORY.get(ValueLayout.JAVA_FLOAT_UNALIGNED, a0 + along));
      s00 = x.fma(y0, s00);
      s01 = x.fma(y1, s01);
      s02 = x.fma(y2, s02);
      x = Lanes.all(MEMORY.get(ValueLayout.JAVA_FLOAT_UNALIGNED, a1 + along));
      s10 = x.fma(y0, s10);
      s11 = x.fma(y1, s11);
      s12 = x.fma(y2, s12);
      x = Lanes.all(MEMORY.get(ValueLayout.JAVA_FLOAT_UNALIGNED, a2 + along));
      s20 = x.fma(y0, s20);
      s21 = x.fma(y1, s21);
      s22 = x.fma(y2, s22);
      x = Lanes.all(MEMORY.get(ValueLayout.JAVA_FLOAT_UNALIGNED, a3 + along));
      s30 = x.fma(y0, s30);
      s31 = x.fma(y1, s31);
      s32 = x.fma(y2, s32);
      along += (long) depthStep * Float.BYTES;
      b += (long) n * Float.BYTES;
    }
    keep(s00, s01, s02, sums, 0);
    keep(s10, s11, s12, sums, 1);
    keep(s20, s21, s22, sums, 2);
    keep(s30, s31, s32, sums, 3);
  }

  private static void keep(FloatVector a, FloatVector b, FloatVector c, float[] sums, int row) {
    a.intoArray(sums, row * TILE_COLUMNS * Lanes.COUNT);
    b.intoArray(sums, (row * TILE_COLUMNS + 1) * Lanes.COUNT);
    c.intoArray(sums, (row * TILE_COLUMNS + 2) * Lanes.COUNT);
  }

  private void addAcrossLanes(float[] sums, Floats result, int row, int column) {
    for (int i = 0; i < Math.min(TILE_ROWS, rows - row); i++) {
      for (int j = 0; j < Math.min(TILE_COLUMNS, columns - column); j++) {
        float sum = 0;
        for (int lane = 0; lane < Lanes.COUNT; lane++) {
          sum += sums[(i * TILE_COLUMNS + j) * Lanes.COUNT + lane];
        }
        result.add((row + i) * columns + column + j, sum);
      }
    }
  }

  private void addAlongLanes(float[] sums, long result, int row, int column) {
    int width = TILE_COLUMNS * Lanes.COUNT;
    for (int i = 0; i < Math.min(TILE_ROWS, rows - row); i++) {
      long line = line(result, row + i, rows, columns);
      for (int j = 0; j < Math.min(width, columns - column); j += Lanes.COUNT) {
        Lanes.addTo(
            FloatVector.fromArray(Lanes.SPECIES, sums, i * width + j), line, column + j, columns);
      }
    }
  }
}
