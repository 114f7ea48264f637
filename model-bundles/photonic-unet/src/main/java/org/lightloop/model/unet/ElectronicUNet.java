package org.lightloop.model.unet;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.lightloop.api.Seeds;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.layer.FeatureMaps;

/** A U-Net whose convolutions have free weights and no optical stage: the baseline. */
public final class ElectronicUNet implements Network {
  private final UNetGraph graph;
  private final Map<ConvolutionSite, Parameter> weights = new LinkedHashMap<>();

  public ElectronicUNet(UNetSettings settings, ModelContext context) {
    graph = new UNetGraph(settings, context);
    RunState scope = context.state().scope("weights");
    for (ConvolutionSite site : graph.sites()) {
      RandomGenerator random = Seeds.stream(context.seed(), "unet " + site.name());
      double sigma = site.sigma();
      int[] shape = {site.outputs(), site.fanIn()};
      weights.put(
          site,
          scope.parameter(
              site.name(), shape, values -> values.fill(_ -> sigma * random.nextGaussian())));
    }
  }

  @Override
  public List<Stage> stages() {
    return List.of();
  }

  @Override
  public List<Parameter> parameters() {
    return Stream.concat(weights.values().stream(), graph.parameters().stream()).toList();
  }

  @Override
  public Tensor forward(Tensor input, Route route) {
    return graph.forward(
        input,
        (site, features) ->
            FeatureMaps.convolve(
                features, features.tape().use(Objects.requireNonNull(weights.get(site)))));
  }
}
