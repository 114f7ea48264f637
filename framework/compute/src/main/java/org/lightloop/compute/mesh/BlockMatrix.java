package org.lightloop.compute.mesh;

import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.Floats;
import org.lightloop.api.model.ResponseTable;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.BlockGrid;
import org.lightloop.compute.kernel.Elements;
import org.lightloop.compute.kernel.Noise;

/**
 * The weights of a linear or convolution layer, made of a chip's blocks. What is trained is the
 * chip's controls. {@link #weights} turns them into an ordinary matrix once for each pass.
 *
 * @param gain the electronic factor from a difference of responses to a weight
 */
public record BlockMatrix(BlockGrid grid, Parameter controls, float gain) {
  private static final double INITIAL_SIGMA = 0.25;
  private static final int DRAWS = 2000;

  /**
   * The matrix whose parameter is {@code controls} in {@code scope}. New controls are Gaussian
   * about the middle of their range, and the gain gives the weights a sigma of sqrt(2 / fan-in).
   *
   * @param ideal the table of a flawless chip
   */
  public static BlockMatrix in(
      RunState scope, BlockGrid grid, ResponseTable ideal, RandomGenerator random) {
    Parameter controls =
        scope.parameter("controls", grid.controlShape(), values -> values.fill(_ -> draw(random)));
    return new BlockMatrix(
        grid,
        controls.within(0, 1),
        (float) Math.sqrt(2.0 / grid.fanIn() / initialVariance(ideal)));
  }

  /** The same matrix, with the optimiser's learning rate multiplied. */
  public BlockMatrix withRate(double factor) {
    return new BlockMatrix(grid, controls.withRate(factor), gain);
  }

  /**
   * The matrix [outputs, taps * inputs], with controls rounded to the table's levels. Gradients
   * pass straight through the rounding.
   *
   * @param noise sigma of the noise on each control, as a share of its range
   */
  public Tensor weights(Tape tape, ResponseTable table, double noise) {
    Tensor settings = tape.use(controls);
    Tensor matrix = tape.result(new int[] {grid.outputs(), grid.fanIn()}, settings);
    grid.assemble(
        settings.floats(),
        noise > 0 ? Optional.of(jitter(tape, noise)) : Optional.empty(),
        table,
        gain,
        matrix.floats());
    tape.onBackward(
        matrix,
        () ->
            grid.carryBack(settings.floats(), table, gain, matrix.gradient(), settings.gradient()));
    return matrix;
  }

  private Floats jitter(Tape tape, double sigma) {
    Floats jitter = tape.empty(grid.controlShape()).floats();
    Noise.gaussian(tape.random().nextLong(), jitter);
    Elements.affine(jitter, (float) sigma, 0, jitter);
    return jitter;
  }

  private static double draw(RandomGenerator random) {
    return Math.clamp(random.nextGaussian(0.5, INITIAL_SIGMA), 0, 1);
  }

  /** The mean square of a new block's elements before the gain; the same for every seed. */
  private static double initialVariance(ResponseTable ideal) {
    int size = ideal.size();
    RandomGenerator random = Seeds.stream(0, "block variance");
    BlockGrid sample = new BlockGrid(size, DRAWS, size, size);
    Floats settings = Floats.allocate(DRAWS * 2 * size);
    settings.fill(_ -> draw(random));
    Floats blocks = Floats.allocate(DRAWS * size * size);
    sample.assemble(settings, Optional.empty(), ideal, 1, blocks);
    return IntStream.range(0, blocks.length())
        .mapToDouble(i -> blocks.get(i) * blocks.get(i))
        .average()
        .orElseThrow();
  }
}
