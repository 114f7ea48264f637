package org.lightloop.compute.training;

import java.util.List;
import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;

/** Stochastic weight averaging (Izmailov et al., 2018). The running mean is in the run's state. */
final class WeightAverage {
  private final RunState state;
  private final List<Parameter> parameters;

  WeightAverage(RunState state, List<Parameter> parameters) {
    this.state = state;
    this.parameters = parameters;
  }

  /** Takes the parameters as they are now into the mean. */
  void include() {
    long count = state.counter("count") + 1;
    state.setCounter("count", count);
    float share = 1f / count;
    for (Parameter parameter : parameters) {
      Floats values = parameter.floats();
      Floats mean = meanOf(parameter);
      for (int i = 0, length = values.length(); i < length; i++) {
        mean.add(i, (values.get(i) - mean.get(i)) * share);
      }
    }
  }

  /** Replaces the parameters by their mean, and forgets it. */
  void adopt() {
    parameters.forEach(parameter -> parameter.floats().copyFrom(meanOf(parameter)));
    state.close();
  }

  private Floats meanOf(Parameter parameter) {
    return state.array(parameter.name(), parameter.value().shape()).floats();
  }
}
