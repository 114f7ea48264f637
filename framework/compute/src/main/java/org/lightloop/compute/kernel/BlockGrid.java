package org.lightloop.compute.kernel;

import java.util.Optional;
import jdk.incubator.vector.FloatVector;
import org.lightloop.api.data.Floats;
import org.lightloop.api.model.ResponseTable;

/**
 * A matrix [outputs, taps * inputs] in im2col order, cut into square blocks. Outputs, and the
 * inputs of each tap, are padded to whole blocks. A linear layer has one tap. Controls are [rows,
 * columns, 2, size]: a block is its first setting's response less its second's.
 */
public record BlockGrid(int outputs, int taps, int inputs, int size) {
  private static final int CONTROLS_AT_ONCE = 4;
  private static final int WORTH_SHARING = 512;

  public BlockGrid {
    if (size % CONTROLS_AT_ONCE != 0) {
      throw new IllegalArgumentException("a block's side must be a multiple of 4, not " + size);
    }
  }

  public int rows() {
    return Math.ceilDiv(outputs, size);
  }

  public int columns() {
    return taps * Math.ceilDiv(inputs, size);
  }

  /** The matrix's number of columns. */
  public int fanIn() {
    return taps * inputs;
  }

  public int[] controlShape() {
    return new int[] {rows(), columns(), 2, size};
  }

  /** The matrix column at which a column of blocks begins. */
  public int firstInput(int column) {
    int perTap = Math.ceilDiv(inputs, size);
    return column / perTap * inputs + column % perTap * size;
  }

  /** How many of a block's inputs are not padding. */
  public int liveInputs(int column) {
    return Math.min(size, inputs - column % Math.ceilDiv(inputs, size) * size);
  }

  /** How many of a block's outputs are not padding. */
  public int liveOutputs(int row) {
    return Math.min(size, outputs - row * size);
  }

  /**
   * Fills the matrix from the table.
   *
   * @param jitter added to the rounded controls, to first order; it needs the table's slopes
   */
  public void assemble(
      Floats controls, Optional<Floats> jitter, ResponseTable table, float gain, Floats matrix) {
    try (Pins pins = new Pins()) {
      int entries = size * size;
      long values = pins.address(table.values(), table.values().length());
      long slopes = jitter.isPresent() ? slopesOf(table, pins) : 0;
      Floats noise = jitter.orElse(null);
      matrix.requireLength(outputs * fanIn());
      eachRow(
          (row, scratch) -> {
            long block = scratch.memory().address();
            for (int column = 0, columns = columns(); column < columns; column++) {
              int at = (row * columns + column) * 2 * size;
              long plus = (long) table.row(controls, at) * entries * Float.BYTES;
              long minus = (long) table.row(controls, at + size) * entries * Float.BYTES;
              subtract(values + plus, values + minus, block);
              if (noise != null) {
                perturb(slopes + plus * size, slopes + minus * size, noise, at, block);
              }
              scatter(scratch, gain, row, column, matrix);
            }
          });
    }
  }

  /** Adds the controls' gradient, by the table's slopes at the rounded settings. */
  public void carryBack(
      Floats controls, ResponseTable table, float gain, Floats matrixGradient, Floats gradient) {
    try (Pins pins = new Pins()) {
      int entries = size * size;
      long slopes = slopesOf(table, pins);
      long plane = (long) entries * Float.BYTES;
      eachRow(
          (row, scratch) -> {
            long block = scratch.memory().address();
            float[] sums = new float[Lanes.COUNT];
            for (int column = 0, columns = columns(); column < columns; column++) {
              gather(matrixGradient, row, column, scratch);
              for (int side = 0; side < 2; side++) {
                int at = ((row * columns + column) * 2 + side) * size;
                long setting = slopes + table.row(controls, at) * plane * size;
                float factor = side == 0 ? gain : -gain;
                for (int first = 0; first < size; first += CONTROLS_AT_ONCE) {
                  fourDots(setting + first * plane, block, sums);
                  for (int i = 0; i < CONTROLS_AT_ONCE; i++) {
                    gradient.add(at + first + i, factor * sums[i]);
                  }
                }
              }
            }
          });
    }
  }

  private interface RowWork {
    void run(int row, Floats scratch);
  }

  private void eachRow(RowWork work) {
    Cores.splitIf(
        rows() * columns() >= WORTH_SHARING,
        rows(),
        (from, to, _) -> {
          Floats scratch = Scratch.floats(size * size);
          for (int row = from; row < to; row++) {
            work.run(row, scratch);
          }
        });
  }

  private long slopesOf(ResponseTable table, Pins pins) {
    return pins.address(table.slopes().orElseThrow(), table.values().length() * size);
  }

  private void subtract(long plus, long minus, long block) {
    int n = size * size;
    for (int i = 0; i < n; i += Lanes.COUNT) {
      Lanes.store(Lanes.load(plus, i, n).sub(Lanes.load(minus, i, n)), block, i, n);
    }
  }

  private void perturb(long plus, long minus, Floats noise, int at, long block) {
    int n = size * size;
    for (int control = 0; control < size; control++) {
      long plane = (long) control * n * Float.BYTES;
      float up = noise.get(at + control);
      float down = -noise.get(at + size + control);
      for (int i = 0; i < n; i += Lanes.COUNT) {
        FloatVector change = Lanes.load(plus + plane, i, n).mul(up);
        Lanes.addTo(Lanes.load(minus + plane, i, n).fma(Lanes.all(down), change), block, i, n);
      }
    }
  }

  private void fourDots(long planes, long block, float[] sums) {
    int n = size * size;
    long plane = (long) n * Float.BYTES;
    FloatVector a = Lanes.all(0), b = a, c = a, d = a;
    for (int i = 0; i < n; i += Lanes.COUNT) {
      FloatVector x = Lanes.load(block, i, n);
      a = Lanes.load(planes, i, n).fma(x, a);
      b = Lanes.load(planes + plane, i, n).fma(x, b);
      c = Lanes.load(planes + 2 * plane, i, n).fma(x, c);
      d = Lanes.load(planes + 3 * plane, i, n).fma(x, d);
    }
    FloatVector all = Lanes.addPairs(Lanes.addPairs(a, b), Lanes.addPairs(c, d));
    for (int spread = Lanes.COUNT / CONTROLS_AT_ONCE; spread > 1; spread /= 2) {
      all = Lanes.addPairs(all, all);
    }
    all.intoArray(sums, 0);
  }

  private void scatter(Floats block, float gain, int row, int column, Floats matrix) {
    int width = liveInputs(column);
    int at = row * size * fanIn() + firstInput(column);
    for (int i = 0, height = liveOutputs(row); i < height; i++, at += fanIn()) {
      for (int j = 0; j < width; j++) {
        matrix.set(at + j, gain * block.get(i * size + j));
      }
    }
  }

  private void gather(Floats matrix, int row, int column, Floats block) {
    int width = liveInputs(column);
    int height = liveOutputs(row);
    int at = row * size * fanIn() + firstInput(column);
    for (int i = 0; i < size; i++, at += fanIn()) {
      for (int j = 0; j < size; j++) {
        block.set(i * size + j, i < height && j < width ? matrix.get(at + j) : 0);
      }
    }
  }
}
