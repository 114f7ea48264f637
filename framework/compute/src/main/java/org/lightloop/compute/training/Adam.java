package org.lightloop.compute.training;

import java.util.List;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.AdamUpdate;

/** Adam, or AdamW when it has a weight decay. Its moments live in the run's state. */
public final class Adam {
  private final RunState state;
  private final List<Parameter> parameters;
  private final double weightDecay;

  /** {@code state} is a scope that no other optimiser uses. */
  public Adam(RunState state, List<Parameter> parameters, double weightDecay) {
    this.state = state;
    this.parameters = List.copyOf(parameters);
    this.weightDecay = weightDecay;
  }

  public List<Parameter> parameters() {
    return parameters;
  }

  /** Moves each parameter that has a gradient on {@code tape}, after its backward pass. */
  public void update(Tape tape, double learningRate) {
    for (Parameter parameter : parameters) {
      Tensor tensor = tape.use(parameter);
      if (tensor.hasGradient()) {
        RunState own = state.scope(parameter.name());
        long step = own.counter("steps") + 1;
        own.setCounter("steps", step);
        new AdamUpdate(
                step,
                learningRate * parameter.rate(),
                weightDecay,
                parameter.min(),
                parameter.max())
            .apply(
                parameter.floats(),
                tensor.gradient(),
                own.array("mean", tensor.shape()).floats(),
                own.array("mean_square", tensor.shape()).floats());
      }
    }
  }
}
