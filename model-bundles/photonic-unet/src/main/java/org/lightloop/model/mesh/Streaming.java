package org.lightloop.model.mesh;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lightloop.api.data.Floats;
import org.lightloop.compute.kernel.BlockGrid;
import org.lightloop.compute.mesh.BlockMatrix;

/**
 * Sends one sample's inputs through the chip, block by block. Power has no sign, so a block takes
 * two settings, and the inputs' negative parts take a pass of their own.
 *
 * @param output [positions, outputs], which the blocks' results are added to
 */
record Streaming(
    ChipBench bench, Recalibration chip, BlockMatrix matrix, float[] settings, Floats output) {
  /** Rounding errors of a convolution are not worth a pass. */
  private static final double NEGLIGIBLE = 1e-5;

  /** A difference of four powers is noisier than each, so every input is sent and read twice. */
  private static final int READINGS = 2;

  /** Adds a column of blocks, given its inputs as [positions, size]. */
  void addColumn(int column, float[] inputs) {
    BlockGrid grid = matrix.grid();
    double largest =
        IntStream.range(0, inputs.length).mapToDouble(i -> Math.abs(inputs[i])).max().orElse(0);
    double fullScale = largest > 0 ? largest : 1;
    double[] positive = part(inputs, 1 / fullScale);
    double[] negative = part(inputs, -1 / fullScale);
    boolean signed = Arrays.stream(negative).anyMatch(level -> level > NEGLIGIBLE);
    for (int row = 0; row < grid.rows(); row++) {
      for (int side = 0; side < 2; side++) {
        bench.heat(
            chip.map().volts(settings, ((row * grid.columns() + column) * 2 + side) * grid.size()));
        double scale = (1 - 2 * side) * fullScale * matrix.gain() / chip.throughput() / READINGS;
        add(row, bench.pass(positive), scale);
        if (signed) {
          add(row, bench.pass(negative), -scale);
        }
      }
    }
  }

  private double[] part(float[] inputs, double factor) {
    int size = matrix.grid().size();
    return IntStream.range(0, READINGS * inputs.length)
        .mapToDouble(
            i -> Math.clamp(inputs[i / (READINGS * size) * size + i % size] * factor, 0, 1))
        .toArray();
  }

  private void add(int row, double[] watts, double scale) {
    BlockGrid grid = matrix.grid();
    int size = grid.size();
    for (int reading = 0; reading < watts.length / size; reading++) {
      for (int i = 0; i < grid.liveOutputs(row); i++) {
        output.add(
            reading / READINGS * grid.outputs() + row * size + i,
            (float) (scale * watts[reading * size + i]));
      }
    }
  }
}
