package org.lightloop.model.backend;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.Floats;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;

/** One perceptron for all outputs, or one for each, on the same scaled inputs. */
final class Backend implements Network {
  private static final double MOST_WEIGHTS = 50e6;

  private final InputScaling scaling;
  private final double noise;
  private final List<Perceptron> branches;

  Backend(BackendSettings settings, ModelContext context) {
    int features = context.inputShape().stream().reduce(1, Math::multiplyExact);
    int count = settings.separateOutputs() ? context.outputs() : 1;
    List<Integer> widths = new ArrayList<>(settings.hidden());
    widths.addFirst(features);
    widths.addLast(context.outputs() / count);
    double weights =
        count
            * IntStream.range(1, widths.size())
                .mapToDouble(at -> (double) widths.get(at - 1) * widths.get(at))
                .sum();
    if (weights > MOST_WEIGHTS) {
      throw new BadInputException(
          "a backend may have 50 million weights, and layers of " + widths + " have more");
    }
    scaling =
        new InputScaling(
            settings.scaling(), context.inputShape(), context.state().scope("scaling"));
    noise = settings.noise();
    branches =
        IntStream.range(0, count)
            .mapToObj(
                at ->
                    new Perceptron(
                        widths,
                        settings,
                        context.state().scope("branch" + at),
                        Seeds.stream(context.seed(), "backend", at)))
            .toList();
  }

  @Override
  public List<Stage> stages() {
    return List.of();
  }

  @Override
  public List<Parameter> parameters() {
    return branches.stream().flatMap(branch -> branch.parameters().stream()).toList();
  }

  @Override
  public void fitTo(Supplier<List<float[]>> inputs) {
    scaling.fitTo(inputs);
  }

  @Override
  public Tensor forward(Tensor input, Route route) {
    Tensor scaled = scaling.apply(input);
    Floats values = scaled.floats();
    if (noise > 0 && input.tape().isTraining()) {
      values.fill(at -> values.get(at) + input.tape().random().nextGaussian(0, noise));
    }
    List<Tensor> outputs = branches.stream().map(branch -> branch.apply(scaled)).toList();
    return outputs.size() == 1 ? outputs.getFirst() : sideBySide(outputs);
  }

  private static Tensor sideBySide(List<Tensor> columns) {
    Tape tape = columns.getFirst().tape();
    int width = columns.size();
    Tensor joined =
        tape.result(new int[] {columns.getFirst().size(0), width}, columns.toArray(Tensor[]::new));
    joined.floats().fill(at -> columns.get(at % width).floats().get(at / width));
    tape.onBackward(
        joined,
        () -> {
          for (int at = 0; at < joined.floats().length(); at++) {
            columns.get(at % width).gradient().add(at / width, joined.gradient().get(at));
          }
        });
    return joined;
  }
}
