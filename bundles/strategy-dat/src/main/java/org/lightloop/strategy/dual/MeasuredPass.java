package org.lightloop.strategy.dual;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Stage;
import org.lightloop.api.strategy.Step;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;

/** One batch taken through the whole bench, with what went into and came out of each stage. */
record MeasuredPass(Map<Stage, Tensor> inputs, Map<Stage, Tensor> outputs) {
  static MeasuredPass of(Step step, Network network) {
    MeasuredPass pass = new MeasuredPass(new HashMap<>(), new HashMap<>());
    network.forward(
        step.inputs(step.tape(List.of())),
        (stage, input) -> {
          Tensor output = step.measure(stage, input);
          pass.inputs.put(stage, input);
          pass.outputs.put(stage, output);
          return output;
        });
    return pass;
  }

  Tensor input(Stage stage, Tape tape) {
    return tape.constant(Objects.requireNonNull(inputs.get(stage)));
  }

  Tensor output(Stage stage, Tape tape) {
    return tape.constant(Objects.requireNonNull(outputs.get(stage)));
  }
}
