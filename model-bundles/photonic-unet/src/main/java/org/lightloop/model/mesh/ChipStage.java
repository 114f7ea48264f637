package org.lightloop.model.mesh;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.device.Devices;
import org.lightloop.api.model.BlockLayer;
import org.lightloop.api.model.BlockUnit;
import org.lightloop.api.model.ResponseTable;
import org.lightloop.api.model.Rig;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.ArrayPool;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.BlockGrid;
import org.lightloop.compute.mesh.BlockMatrix;

/**
 * A linear or convolution layer on the chip.
 *
 * @param layer applies a matrix [outputs, taps * inputs] to an input whose channels lie last
 * @param onChip whether scoring sends every input through the chip, and not through its table
 */
record ChipStage(
    String name,
    Chip chip,
    BlockMatrix matrix,
    BiFunction<Tensor, Tensor, Tensor> layer,
    boolean onChip)
    implements Stage, BlockLayer {
  @Override
  public List<Parameter> parameters() {
    return List.of(matrix.controls());
  }

  @Override
  public Tensor twin(Tensor input) {
    return compute(input, chip.ideal(), 0);
  }

  @Override
  public Tensor compute(Tensor input, ResponseTable table, double noise) {
    return layer.apply(input, matrix.weights(input.tape(), table, noise));
  }

  @Override
  public Optional<UnaryOperator<Tensor>> lookup() {
    return onChip ? Optional.empty() : Optional.of(input -> compute(input, chip.deployed(), 0));
  }

  @Override
  public Optional<BlockLayer> blocks() {
    return Optional.of(this);
  }

  @Override
  public BlockUnit unit() {
    return chip;
  }

  @Override
  public Optional<String> whyNotInTheLoop() {
    return Optional.of(
        "its %d blocks share one chip, whose heaters would be set twice for each block and each sample; use dpe, which measures the chip once"
            .formatted(blockCount()));
  }

  @Override
  public Rig rig() {
    return chip.rig();
  }

  @Override
  public int[] outputShape(int[] inputShape) {
    int[] shape = inputShape.clone();
    shape[shape.length - 1] = matrix.grid().outputs();
    return shape;
  }

  /** An exposure is one setting of the heaters, with all the inputs that pass it. */
  @Override
  public int exposuresPerSample() {
    return 2 * blockCount() + Recalibration.exposures(chip.size());
  }

  /** The chip measures its own light for each sample, so {@code lightGain} is not needed. */
  @Override
  public void measure(Devices devices, double lightGain, Tensor input, Tensor output) {
    ChipBench bench = new ChipBench(devices, chip.size());
    float[] settings = settings();
    try (ArrayPool pool = new ArrayPool()) {
      for (int sample = 0; sample < input.size(0); sample++) {
        Streaming streaming =
            new Streaming(bench, chip.recalibrate(bench), matrix, settings, output.sample(sample));
        output.sample(sample).clear();
        for (int column = 0; column < matrix.grid().columns(); column++) {
          try (Tape tape = new Tape(pool, input.tape().random(), List.of())) {
            streaming.addColumn(column, unfolded(tape, input, sample, column));
          }
        }
      }
    }
  }

  /** The heater voltages as [block row, block column, added or subtracted, attenuator]. */
  DataArray voltages() {
    float[] settings = settings();
    VoltageMap map = chip.voltages();
    return Numbers.array(
        IntStream.range(0, 2 * blockCount())
            .mapToObj(i -> map.volts(settings, i * chip.size()))
            .flatMapToDouble(Arrays::stream)
            .toArray(),
        matrix.grid().controlShape());
  }

  /** The controls, rounded to the table's levels. */
  private float[] settings() {
    float[] settings = matrix.controls().floats().toArray();
    ResponseTable table = chip.deployed();
    for (int i = 0; i < settings.length; i++) {
      settings[i] = (float) table.level(settings[i]) / (table.levels() - 1);
    }
    return settings;
  }

  /**
   * What a column of blocks sees at each position: the layer itself, with a matrix that selects.
   */
  private float[] unfolded(Tape tape, Tensor input, int sample, int column) {
    BlockGrid grid = matrix.grid();
    int[] shape = input.shape();
    shape[0] = 1;
    Tensor one = tape.empty(shape);
    one.floats().copyFrom(input.sample(sample));
    Tensor selector = tape.empty(grid.size(), grid.fanIn());
    selector.floats().clear();
    for (int i = 0; i < grid.liveInputs(column); i++) {
      selector.sample(i).set(grid.firstInput(column) + i, 1);
    }
    return layer.apply(one, selector).floats().toArray();
  }

  private int blockCount() {
    return matrix.grid().rows() * matrix.grid().columns();
  }
}
