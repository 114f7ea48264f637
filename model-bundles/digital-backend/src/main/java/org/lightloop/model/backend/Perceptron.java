package org.lightloop.model.backend;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.layer.BatchNorm;
import org.lightloop.compute.layer.Dense;

/** Dense layers, each with an optional batch normalisation and an activation. */
final class Perceptron {
  private final List<Parameter> parameters = new ArrayList<>();
  private final List<UnaryOperator<Tensor>> layers = new ArrayList<>();

  /** {@code widths} runs from the inputs to the outputs. */
  Perceptron(
      List<Integer> widths, BackendSettings settings, RunState state, RandomGenerator random) {
    for (int at = 1; at < widths.size(); at++) {
      boolean hidden = at < widths.size() - 1;
      Dense dense = Dense.in(state.scope("dense" + at), widths.get(at - 1), widths.get(at), random);
      parameters.addAll(dense.parameters());
      layers.add(dense::apply);
      if (hidden && settings.batchNorm()) {
        BatchNorm norm = new BatchNorm(state.scope("norm" + at), widths.get(at));
        parameters.addAll(norm.parameters());
        layers.add(norm::apply);
      }
      layers.add((hidden ? settings.activation() : settings.output())::apply);
    }
  }

  List<Parameter> parameters() {
    return parameters;
  }

  Tensor apply(Tensor input) {
    Tensor values = input;
    for (UnaryOperator<Tensor> layer : layers) {
      values = layer.apply(values);
    }
    return values;
  }
}
