package org.lightloop.model.spiking;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.Floats;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.report.Figure;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.kernel.Elements;
import org.lightloop.compute.layer.Dense;

/**
 * The same layers for each frame of a block. The DMD shows the frame on every other mirror, and the
 * last frame's spikes on those between. A dense layer reads the spikes of the block's last frame.
 */
final class RecurrentNetwork implements Network {
  /** A weight moves the answer more than a phase does, so it takes smaller steps. */
  private static final double READOUT_RATE = 0.3;

  private final SpikingNetwork cell;
  private final InputEncoding encoding;
  private final List<Stage> stages;
  private final int frames;
  private final Floats frameMirrors;
  private final Floats memoryMirrors;
  private final DetectorRegions cells;
  private final Dense readout;

  RecurrentNetwork(DrnnModel.Settings settings, ModelContext context) {
    S2nnSettings design = settings.design();
    int window = design.window();
    cell = new SpikingNetwork(design, context, UnaryOperator.identity(), UnaryOperator.identity());
    encoding = InputEncoding.of(context.inputShape().subList(1, 3), window, design.inputLevel());
    frames = context.inputShape().getFirst();
    List<Stage> unrolled = new ArrayList<>(cell.stages());
    for (int frame = 2; frame <= frames; frame++) {
      for (Stage layer : cell.stages()) {
        unrolled.add(new RepeatedStage(layer.name() + "-frame" + frame, layer));
      }
    }
    stages = List.copyOf(unrolled);
    frameMirrors = Floats.allocate(window * window);
    frameMirrors.fill(i -> (i / window + i % window) % 2);
    memoryMirrors = Floats.allocate(window * window);
    Elements.affine(frameMirrors, -1, 1, memoryMirrors);
    Tiles grid = new Tiles(settings.readout() * settings.readout(), window);
    cells = DetectorRegions.covering(grid);
    Dense dense =
        Dense.in(
            context.state().scope("readout"),
            grid.count(),
            context.outputs(),
            Seeds.stream(context.seed(), "readout"));
    readout =
        new Dense(dense.weights().withRate(READOUT_RATE), dense.bias().withRate(READOUT_RATE));
  }

  @Override
  public List<Stage> stages() {
    return stages;
  }

  @Override
  public List<Parameter> parameters() {
    return Stream.concat(cell.parameters().stream(), readout.parameters().stream()).toList();
  }

  @Override
  public Tensor forward(Tensor input, Route route) {
    return readout.apply(latent(input, route));
  }

  @Override
  public Tensor latent(Tensor input, Route route) {
    Iterator<Stage> next = stages.iterator();
    Route unrolled = (_, pattern) -> route.through(next.next(), pattern);
    Tensor spikes = cell.forward(shown(input, 0), unrolled);
    for (int frame = 1; frame < frames; frame++) {
      spikes = cell.forward(withMemory(shown(input, frame), spikes), unrolled);
    }
    return cells.read(spikes);
  }

  /** One frame of each block, on its half of the mirrors. */
  private Tensor shown(Tensor blocks, int frame) {
    int batch = blocks.size(0);
    Tensor pictures = blocks.tape().empty(batch, blocks.size(2), blocks.size(3));
    Cores.forEach(batch, n -> pictures.sample(n).copyFrom(blocks.sample(n).part(frame, frames)));
    Tensor patterns = encoding.apply(pictures);
    Cores.forEach(
        batch, n -> Elements.multiply(patterns.sample(n), frameMirrors, patterns.sample(n)));
    return patterns;
  }

  private Tensor withMemory(Tensor frame, Tensor spikes) {
    int batch = frame.size(0);
    Tensor patterns = frame.tape().result(frame.shape(), spikes);
    Cores.forEach(
        batch,
        n -> {
          Elements.multiply(spikes.sample(n), memoryMirrors, patterns.sample(n));
          Elements.addScaled(frame.sample(n), 1, patterns.sample(n));
        });
    frame
        .tape()
        .onBackward(
            patterns,
            () -> {
              Floats bySpikes = spikes.gradient();
              Cores.forEach(
                  batch,
                  n ->
                      Elements.addWherePositive(
                          patterns.gradient().part(n, batch),
                          memoryMirrors,
                          bySpikes.part(n, batch)));
            });
    return patterns;
  }

  @Override
  public List<Figure> figures() {
    return cell.figures();
  }

  @Override
  public Map<String, DataArray> deployment() {
    return cell.deployment();
  }
}
