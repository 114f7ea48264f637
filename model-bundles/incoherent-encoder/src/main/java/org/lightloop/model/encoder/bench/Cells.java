package org.lightloop.model.encoder.bench;

import java.util.Arrays;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;

/**
 * How an LCD is divided: a square grid of cells, one for each neuron. A cell holds a square of
 * weights, each a block of pixels, inside a margin that lets the square follow a shifted copy.
 */
public record Cells(int across, int weightsAcross, int block) {
  public static final int MARGIN = 3;

  public int count() {
    return across * across;
  }

  public int weightsEach() {
    return weightsAcross * weightsAcross;
  }

  public int pitch() {
    return weightsAcross * block + 2 * MARGIN;
  }

  public Size size() {
    return new Size(across * pitch(), across * pitch());
  }

  /** The index on the LCD of a pixel of a cell. */
  public int pixel(int cell, int row, int column) {
    return ((cell / across * pitch() + row) * across + cell % across) * pitch() + column;
  }

  public GreyFrame uniform(int level) {
    byte[] levels = new byte[size().pixels()];
    Arrays.fill(levels, (byte) level);
    return new GreyFrame(size(), levels);
  }

  /**
   * The picture that holds these weights. The outermost ones are drawn out over the margin, so that
   * blurred light meets them too; everything unused is opaque.
   *
   * @param weights {@code inputs} for each neuron, in [0, 1]
   */
  public GreyFrame mask(float[] weights, int inputs, LookUpTable table, Alignment alignment) {
    GreyFrame frame = uniform(table.level(0));
    byte[] levels = frame.levels();
    byte[] own = new byte[weightsEach()];
    int[] columns = new int[pitch()];
    for (int cell = 0; cell < weights.length / inputs; cell++) {
      for (int input = 0; input < own.length; input++) {
        own[input] = (byte) table.level(input < inputs ? weights[cell * inputs + input] : 0);
      }
      int right = alignment.right(cell);
      Arrays.setAll(columns, column -> weightAt(column - right));
      for (int row = 0; row < columns.length; row++) {
        int from = weightAt(row - alignment.down(cell)) * weightsAcross;
        int to = pixel(cell, row, 0);
        for (int column = 0; column < columns.length; column++) {
          levels[to + column] = own[from + columns[column]];
        }
      }
    }
    return frame;
  }

  private int weightAt(int line) {
    return Math.clamp(Math.floorDiv(line - MARGIN, block), 0, weightsAcross - 1);
  }
}
