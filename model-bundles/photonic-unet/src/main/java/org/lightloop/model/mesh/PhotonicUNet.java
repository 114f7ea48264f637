package org.lightloop.model.mesh;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.BlockGrid;
import org.lightloop.compute.layer.FeatureMaps;
import org.lightloop.compute.mesh.BlockMatrix;
import org.lightloop.model.unet.ConvolutionSite;
import org.lightloop.model.unet.ElectronicUNet;
import org.lightloop.model.unet.UNetGraph;

/** The U-Net graph with a stage on the chip for each convolution. */
final class PhotonicUNet implements Network {
  private final UNetGraph graph;
  private final Map<String, ChipStage> stages = new LinkedHashMap<>();
  private final Optional<Network> electronic;

  PhotonicUNet(PhotonicUNetModel.Settings settings, ModelContext context) {
    graph = new UNetGraph(settings.unet(), context);
    RunState state = context.state();
    Chip chip =
        new Chip(
            settings.outputMesh(),
            settings.inputMesh(),
            Objects.requireNonNull(context.calibrations().get(LookupCalibrator.NAME)),
            state.scope("chip"));
    for (ConvolutionSite site : graph.sites()) {
      BlockMatrix matrix =
          BlockMatrix.in(
              state.scope(site.name()),
              new BlockGrid(site.outputs(), site.taps(), site.inputs(), chip.size()),
              chip.ideal(),
              Seeds.stream(context.seed(), "blocks " + site.name()));
      stages.put(
          site.name(),
          new ChipStage(
              site.name(),
              chip,
              matrix.withRate(settings.controlRate()),
              FeatureMaps::convolve,
              settings.onChip().contains(site.name())));
    }
    for (String name : settings.onChip()) {
      if (!stages.containsKey(name)) {
        throw new BadInputException(
            "model.on_chip names '%s', and the layers are %s"
                .formatted(name, String.join(", ", stages.keySet())));
      }
    }
    electronic =
        settings.baseline()
            ? Optional.of(
                new ElectronicUNet(
                    settings.unet(),
                    new ModelContext(
                        context.inputShape(),
                        context.outputs(),
                        context.seed(),
                        state.scope("electronic"),
                        Map.of())))
            : Optional.empty();
  }

  @Override
  public List<Stage> stages() {
    return List.copyOf(stages.values());
  }

  @Override
  public List<Parameter> parameters() {
    return Stream.concat(
            stages.values().stream().flatMap(stage -> stage.parameters().stream()),
            graph.parameters().stream())
        .toList();
  }

  @Override
  public Tensor forward(Tensor input, Route route) {
    return graph.forward(
        input,
        (site, features) ->
            route.through(Objects.requireNonNull(stages.get(site.name())), features));
  }

  @Override
  public Optional<Network> electronic() {
    return electronic;
  }

  @Override
  public Map<String, DataArray> deployment() {
    Map<String, DataArray> arrays = new TreeMap<>();
    arrays.put("version", DataArray.of(new long[] {1}, 1));
    stages.forEach(
        (name, stage) -> {
          arrays.put(name + "/volts", stage.voltages());
          arrays.put(name + "/gain", DataArray.of(new float[] {stage.matrix().gain()}, 1));
        });
    return arrays;
  }
}
