package org.lightloop.model.unet;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.Floats;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.ResponseTable;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.model.Workload;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.BlockGrid;
import org.lightloop.compute.layer.FeatureMaps;
import org.lightloop.compute.layer.Losses;
import org.lightloop.compute.mesh.BlockMatrix;
import org.lightloop.compute.mesh.IdealChip;

/**
 * The paper's U-Net on a fixed batch, with the Tversky loss. As in a photonic run, every pass makes
 * its matrices afresh from the chip's table, with rounded and noisy controls.
 */
final class UNetJob implements Workload.Job, Network {
  /** The levels of each control in the default lookup table. */
  private static final int LEVELS = 8;

  private static final double NOISE = 0.002;
  private static final double FOREGROUND = 0.1;
  private static final double FALSE_POSITIVE_WEIGHT = 0.3;

  private final int[] shape;
  private final ResponseTable table = IdealChip.STANDARD.table(LEVELS);
  private final UNetGraph graph;
  private final Map<ConvolutionSite, BlockMatrix> matrices = new LinkedHashMap<>();
  private final RandomGenerator random = Seeds.stream(0, "unet workload");
  private final Floats truth;

  /** {@code shape} is [batch, (depth,) height, width]. */
  UNetJob(RunState state, int... shape) {
    this.shape = shape.clone();
    List<Integer> sides = IntStream.of(shape).skip(1).boxed().toList();
    graph = new UNetGraph(UNetSettings.PAPER, new ModelContext(sides, 1, 0, state, Map.of()));
    for (ConvolutionSite site : graph.sites()) {
      BlockGrid grid = new BlockGrid(site.outputs(), site.taps(), site.inputs(), table.size());
      matrices.put(site, BlockMatrix.in(state.scope(site.name()), grid, table, random));
    }
    truth = Floats.allocate(IntStream.of(shape).reduce(1, Math::multiplyExact));
    truth.fill(_ -> random.nextDouble() < FOREGROUND ? 1 : 0);
  }

  @Override
  public Network network() {
    return this;
  }

  @Override
  public Tensor inputs(Tape tape) {
    Tensor inputs = tape.empty(shape);
    inputs.floats().fill(_ -> random.nextDouble());
    return inputs;
  }

  @Override
  public double loss(Tensor output) {
    return Losses.tversky(output, truth, FALSE_POSITIVE_WEIGHT);
  }

  @Override
  public List<Stage> stages() {
    return List.of();
  }

  @Override
  public List<Parameter> parameters() {
    return Stream.concat(
            matrices.values().stream().map(BlockMatrix::controls), graph.parameters().stream())
        .toList();
  }

  @Override
  public Tensor forward(Tensor input, Route route) {
    return graph.forward(
        input,
        (site, features) ->
            FeatureMaps.convolve(
                features,
                Objects.requireNonNull(matrices.get(site)).weights(features.tape(), table, NOISE)));
  }
}
