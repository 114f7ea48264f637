package org.lightloop.model.encoder;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import org.lightloop.api.Seeds;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.layer.BatchNorm;
import org.lightloop.compute.layer.Convolution;
import org.lightloop.compute.layer.Dense;
import org.lightloop.compute.layer.Pointwise;
import org.lightloop.compute.layer.Whitening;

/** A chain of computed layers. Each is added to the end, with its parameters under its place. */
final class Layers {
  private final RunState state;
  private final long seed;
  private final List<UnaryOperator<Tensor>> steps = new ArrayList<>();
  private final List<Parameter> parameters = new ArrayList<>();
  private int channels;
  private int side = 1;

  /** For vectors of this length. */
  Layers(RunState state, long seed, int width) {
    this.state = state;
    this.seed = seed;
    this.channels = width;
  }

  List<Parameter> parameters() {
    return List.copyOf(parameters);
  }

  Tensor apply(Tensor input) {
    Tensor value = input;
    for (UnaryOperator<Tensor> step : steps) {
      value = step.apply(value);
    }
    return value;
  }

  int width() {
    return channels * side * side;
  }

  /** A layer that has no parameters and keeps the shape. */
  Layers then(UnaryOperator<Tensor> step) {
    steps.add(step);
    return this;
  }

  Layers normalise() {
    BatchNorm norm = new BatchNorm(state.scope(place("norm")), channels);
    parameters.addAll(norm.parameters());
    return then(norm::apply);
  }

  Layers whiten() {
    Whitening whitening = new Whitening(state.scope(place("whitening")), width());
    parameters.addAll(whitening.parameters());
    return then(whitening::apply);
  }

  Layers dense(int outputs) {
    Dense dense = Dense.in(state.scope(place("dense")), width(), outputs, random());
    parameters.addAll(dense.parameters());
    return resized(outputs, 1).then(dense::apply);
  }

  /** A fully connected layer of transmissions, with noise on its input. */
  Layers optical(int outputs, double noise) {
    Parameter weights = Light.transmissions(state, place("weights"), random(), 1, outputs, width());
    parameters.add(weights);
    return resized(outputs, 1)
        .then(x -> Dense.multiply(Light.noisy(x, noise), x.tape().use(weights)));
  }

  /** Takes a vector as one square picture. */
  Layers asPicture() {
    int across = (int) Math.sqrt(width());
    return resized(1, across).then(x -> Columns.last(x, x.size(0), 1, across, across));
  }

  /** A convolution by transmissions, with noise on its input and the paper's shifted ReLU after. */
  Layers opticalConvolution(int outputs, int kernel, double noise) {
    Parameter weights =
        Light.transmissions(
            state, place("kernels"), random(), 1, outputs, channels, kernel, kernel);
    parameters.add(weights);
    return resized(outputs, side)
        .then(x -> Convolution.apply(Light.noisy(x, noise), x.tape().use(weights)))
        .normalise()
        .then(Pointwise::relu);
  }

  /** A pooling that halves the side, rounding up. */
  Layers halve(UnaryOperator<Tensor> pooling) {
    return resized(channels, Math.ceilDiv(side, 2)).then(pooling);
  }

  private Layers resized(int newChannels, int newSide) {
    channels = newChannels;
    side = newSide;
    return this;
  }

  private String place(String kind) {
    return kind + steps.size();
  }

  private RandomGenerator random() {
    return Seeds.stream(seed, "layers", steps.size(), width());
  }
}
