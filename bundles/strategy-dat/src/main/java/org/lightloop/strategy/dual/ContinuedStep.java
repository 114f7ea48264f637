package org.lightloop.strategy.dual;

import java.util.Collection;
import org.lightloop.api.model.Stage;
import org.lightloop.api.strategy.Step;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;

/** A step whose progress counts over several phases, so that one schedule can span them. */
record ContinuedStep(Step step, double progress) implements Step {
  @Override
  public int[] cases() {
    return step.cases();
  }

  @Override
  public long index() {
    return step.index();
  }

  @Override
  public Tape tape(Collection<Parameter> watched) {
    return step.tape(watched);
  }

  @Override
  public Tensor inputs(Tape tape) {
    return step.inputs(tape);
  }

  @Override
  public Tensor measure(Stage stage, Tensor input) {
    return step.measure(stage, input);
  }

  @Override
  public double loss(Tensor output) {
    return step.loss(output);
  }

  @Override
  public void log(String curve, double value) {
    step.log(curve, value);
  }
}
