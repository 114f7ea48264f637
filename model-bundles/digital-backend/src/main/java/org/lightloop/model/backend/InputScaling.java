package org.lightloop.model.backend;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Elements;
import org.lightloop.compute.layer.Dense;
import org.lightloop.compute.statistics.PrincipalAxes;
import org.lightloop.compute.statistics.Standardisation;
import org.lightloop.model.backend.BackendSettings.Scaling;

/**
 * (x - mean) * gain, then a matrix if it whitens. These are saved with the parameters, untrained.
 */
final class InputScaling {
  private static final int MOST_WHITENED = 256;

  private final Scaling kind;
  private final Parameter mean;
  private final Parameter gain;
  private final Optional<Parameter> whitening;

  InputScaling(Optional<Scaling> chosen, List<Integer> shape, RunState state) {
    int features = shape.stream().reduce(1, Math::multiplyExact);
    boolean few = features <= MOST_WHITENED;
    kind =
        chosen.orElse(shape.size() > 1 ? Scaling.NONE : few ? Scaling.WHITEN : Scaling.STANDARDISE);
    if (kind == Scaling.WHITEN && !few) {
      throw new BadInputException(
          "'model.scaling: whiten' takes at most "
              + MOST_WHITENED
              + " features, and the inputs have "
              + features);
    }
    mean = state.parameter("mean", new int[] {features}, _ -> {});
    gain = state.parameter("gain", new int[] {features}, values -> values.fill(_ -> 1));
    whitening =
        kind == Scaling.WHITEN
            ? Optional.of(state.parameter("whitening", new int[] {features, features}, _ -> {}))
            : Optional.empty();
  }

  void fitTo(Supplier<List<float[]>> inputs) {
    if (whitening.isPresent()) {
      PrincipalAxes axes = PrincipalAxes.of(inputs.get());
      mean.floats().fill(at -> axes.standardisation().mean()[at]);
      for (int component = 0; component < axes.count(); component++) {
        double[] weights = axes.whitening(component);
        whitening.get().floats().part(component, axes.count()).fill(at -> weights[at]);
      }
    } else if (kind == Scaling.STANDARDISE) {
      Standardisation fitted = Standardisation.of(inputs.get());
      mean.floats().fill(at -> fitted.mean()[at]);
      gain.floats().fill(at -> 1 / fitted.deviation()[at]);
    }
  }

  /** A new tensor of batch by features. */
  Tensor apply(Tensor input) {
    Tape tape = input.tape();
    Tensor scaled = tape.empty(input.size(0), mean.floats().length());
    scaled.floats().copyFrom(input.floats());
    for (int sample = 0; sample < input.size(0); sample++) {
      Floats row = scaled.sample(sample);
      Elements.addScaled(mean.floats(), -1, row);
      Elements.multiply(row, gain.floats(), row);
    }
    return whitening.map(matrix -> Dense.multiply(scaled, tape.use(matrix))).orElse(scaled);
  }
}
