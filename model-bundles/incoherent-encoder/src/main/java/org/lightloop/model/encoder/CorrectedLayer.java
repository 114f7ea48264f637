package org.lightloop.model.encoder;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.lightloop.api.model.CorrectedTwin;
import org.lightloop.api.model.CorrectionOptions;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Elements;
import org.lightloop.compute.layer.Dense;
import org.lightloop.compute.layer.Losses;
import org.lightloop.compute.layer.Pointwise;

/**
 * An optical layer's twin that learns the bench. The prior is a {@link Smear} of each copy, then
 * crosstalk and stray light between the neurons. The error network is a small MLP on the outputs.
 */
final class CorrectedLayer implements CorrectedTwin {
  private static final List<Integer> USUAL_WIDTHS = List.of(32);

  /** These terms are a few percent, and strategies' rates suit terms of about one. */
  private static final double SMEAR_RATE = 0.1;

  private static final double CROSSTALK_RATE = 0.02;

  private final OpticalLayer layer;
  private final Optional<Prior> prior;
  private final Layers errorBody;
  private final Dense errorHead;

  private record Prior(Smear smear, Dense crosstalk) {}

  CorrectedLayer(OpticalLayer layer, CorrectionOptions options, RunState state) {
    this.layer = layer;
    int neurons = layer.neurons();
    prior =
        options.physicalPrior()
            ? Optional.of(
                new Prior(
                    Smear.in(state, neurons, layer.inputsAcross()),
                    diagonal(state.scope("crosstalk"), neurons, neurons, 1)))
            : Optional.empty();
    errorBody = new Layers(state.scope("error"), options.seed(), neurons);
    (options.errorWidths().isEmpty() ? USUAL_WIDTHS : options.errorWidths())
        .forEach(width -> errorBody.dense(width).then(Pointwise::relu));
    errorHead = diagonal(state.scope("error head"), errorBody.width(), neurons, 0);
  }

  private static Dense diagonal(RunState state, int inputs, int outputs, int value) {
    return new Dense(
        state.parameter(
            "weights",
            new int[] {outputs, inputs},
            values -> values.fill(at -> at / inputs == at % inputs ? value : 0)),
        state.parameter("bias", new int[] {outputs}, _ -> {}));
  }

  @Override
  public List<Parameter> priorParameters() {
    return prior
        .map(
            own ->
                List.of(
                    own.smear().taps().withRate(SMEAR_RATE),
                    own.crosstalk().weights().withRate(CROSSTALK_RATE),
                    own.crosstalk().bias().withRate(SMEAR_RATE)))
        .orElse(List.of());
  }

  @Override
  public List<Parameter> errorParameters() {
    return Stream.concat(errorBody.parameters().stream(), errorHead.parameters().stream()).toList();
  }

  @Override
  public Tensor predict(Tensor input, boolean withErrorNetwork) {
    return outputFor(layer.noisyIncident(input), true, withErrorNetwork);
  }

  /** The squared error of the prediction without its noise, which is the bench's mean. */
  @Override
  public double similarity(Tensor input, Tensor measured, boolean withErrorNetwork) {
    return Losses.meanSquaredError(
        outputFor(layer.incident(input), false, withErrorNetwork), measured.floats().toArray());
  }

  private Tensor outputFor(Tensor light, boolean noisy, boolean withErrorNetwork) {
    Tensor weights = light.tape().use(layer.weights());
    Tensor sums =
        prior
            .map(own -> own.crosstalk().apply(Dense.multiply(light, own.smear().apply(weights))))
            .orElseGet(() -> Dense.multiply(light, weights));
    Tensor output = layer.respond(sums, noisy);
    return withErrorNetwork ? sum(output, errorHead.apply(errorBody.apply(output))) : output;
  }

  private static Tensor sum(Tensor first, Tensor second) {
    Tensor total = first.tape().result(first.shape(), first, second);
    total.floats().copyFrom(first.floats());
    Elements.addScaled(second.floats(), 1, total.floats());
    first
        .tape()
        .onBackward(
            total,
            () ->
                Stream.of(first, second)
                    .filter(Tensor::needsGradient)
                    .forEach(term -> Elements.addScaled(total.gradient(), 1, term.gradient())));
    return total;
  }
}
