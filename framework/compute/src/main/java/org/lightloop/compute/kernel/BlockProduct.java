package org.lightloop.compute.kernel;

import static org.lightloop.compute.kernel.Addresses.OFFSET;
import static org.lightloop.compute.kernel.Lanes.ROOMY;
import static org.lightloop.compute.kernel.Lanes.broadcast;

import jdk.incubator.vector.FloatVector;

/**
 * The inner product of a convolution: a matrix times a panel one or two vectors wide, in working
 * memory padded so that no edge needs care. The left matrix's terms lie wherever a table says.
 *
 * @param terms the byte offset of each term within a row of the left matrix
 * @param leftRow the bytes from one row of the left matrix to the next
 * @param rightRow the same for the panel
 * @param resultRow the same for the result
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a list would box.
record BlockProduct(int[] terms, int leftRow, int rightRow, int resultRow) {
  /** Rows are computed in blocks of this many. */
  static final int ROWS = 8;

  /** The widest panel, in floats. */
  static final int PANEL = 2 * Lanes.COUNT;

  /** The panel is taken in pieces of this many terms, which stay in cache for all rows. */
  private static final int PIECE = 256;

  /**
   * Sums terms {@code from} to {@code to} for {@code rows} rows and {@code width} columns.
   *
   * @param add whether to add to the result instead of replacing it
   */
  void multiply(
      long left, long right, long result, int rows, int width, int from, int to, boolean add) {
    int block = width < PANEL || ROOMY ? ROWS : ROWS / 2;
    for (int first = from; first < to; first += PIECE) {
      int end = Math.min(first + PIECE, to);
      long piece = right + (long) first * rightRow;
      for (int row = 0; row < rows; row += block) {
        long a = left + (long) row * leftRow;
        long c = result + (long) row * resultRow;
        if (width < PANEL) {
          narrow(a, piece, c, first, end, add || first > from);
        } else {
          wide(a, piece, c, first, end, add || first > from);
        }
      }
    }
  }

  // These loops end on the panel's offset. The JIT would unroll a counted loop, and spill the sums.
  private void narrow(long left, long right, long result, int from, int to, boolean add) {
    long row = leftRow & OFFSET;
    long rows = Lanes.plausible(left);
    long panel = Lanes.plausible(right);
    FloatVector s0 = Lanes.all(0), s1 = s0, s2 = s0, s3 = s0, s4 = s0, s5 = s0, s6 = s0, s7 = s0;
    for (int k = from, down = 0; down < (to - from) * rightRow; k++, down += rightRow) {
      long a = rows + (terms[k] & OFFSET);
      FloatVector y = Lanes.load(panel + (down & OFFSET));
      s0 = broadcast(a).fma(y, s0);
      s1 = broadcast(a + row).fma(y, s1);
      s2 = broadcast(a + 2 * row).fma(y, s2);
      s3 = broadcast(a + 3 * row).fma(y, s3);
      s4 = broadcast(a + 4 * row).fma(y, s4);
      s5 = broadcast(a + 5 * row).fma(y, s5);
      s6 = broadcast(a + 6 * row).fma(y, s6);
      s7 = broadcast(a + 7 * row).fma(y, s7);
    }
    long c = Lanes.plausible(result);
    long step = resultRow & OFFSET;
    Lanes.storeColumn(s0, s1, s2, s3, c, step, add);
    Lanes.storeColumn(s4, s5, s6, s7, c + 4 * step, step, add);
  }

  private void wide(long left, long right, long result, int from, int to, boolean add) {
    long row = leftRow & OFFSET;
    long rows = Lanes.plausible(left);
    long panel = Lanes.plausible(right);
    FloatVector s0 = Lanes.all(0), s1 = s0, s2 = s0, s3 = s0, s4 = s0, s5 = s0, s6 = s0, s7 = s0;
    FloatVector t0 = s0, t1 = s0, t2 = s0, t3 = s0, t4 = s0, t5 = s0, t6 = s0, t7 = s0;
    for (int k = from, down = 0; down < (to - from) * rightRow; k++, down += rightRow) {
      long a = rows + (terms[k] & OFFSET);
      FloatVector y = Lanes.load(panel + (down & OFFSET));
      FloatVector z = Lanes.load(panel + (down & OFFSET) + Lanes.BYTES);
      FloatVector x = broadcast(a);
      s0 = x.fma(y, s0);
      t0 = x.fma(z, t0);
      x = broadcast(a + row);
      s1 = x.fma(y, s1);
      t1 = x.fma(z, t1);
      x = broadcast(a + 2 * row);
      s2 = x.fma(y, s2);
      t2 = x.fma(z, t2);
      x = broadcast(a + 3 * row);
      s3 = x.fma(y, s3);
      t3 = x.fma(z, t3);
      if (ROOMY) {
        x = broadcast(a + 4 * row);
        s4 = x.fma(y, s4);
        t4 = x.fma(z, t4);
        x = broadcast(a + 5 * row);
        s5 = x.fma(y, s5);
        t5 = x.fma(z, t5);
        x = broadcast(a + 6 * row);
        s6 = x.fma(y, s6);
        t6 = x.fma(z, t6);
        x = broadcast(a + 7 * row);
        s7 = x.fma(y, s7);
        t7 = x.fma(z, t7);
      }
    }
    long c = Lanes.plausible(result);
    long step = resultRow & OFFSET;
    Lanes.storeColumn(s0, s1, s2, s3, c, step, add);
    Lanes.storeColumn(t0, t1, t2, t3, c + Lanes.BYTES, step, add);
    if (ROOMY) {
      Lanes.storeColumn(s4, s5, s6, s7, c + 4 * step, step, add);
      Lanes.storeColumn(t4, t5, t6, t7, c + 4 * step + Lanes.BYTES, step, add);
    }
  }
}
