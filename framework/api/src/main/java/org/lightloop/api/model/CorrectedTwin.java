package org.lightloop.api.model;

import java.util.List;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tensor;
import org.osgi.annotation.versioning.ConsumerType;

/** A stage's twin with a physical prior and a systematic error prediction network (SEPN). */
@ConsumerType
public interface CorrectedTwin {
  /** The fitted physical terms; none without a prior. Stages on one rig list the same ones. */
  List<Parameter> priorParameters();

  List<Parameter> errorParameters();

  /** What the bench is expected to give. Differentiable in the input and the stage's parameters. */
  Tensor predict(Tensor input, boolean withErrorNetwork);

  /**
   * The stage's similarity loss between its prediction and a measurement of the same input. Adds
   * the loss's gradient on the input's tape.
   */
  double similarity(Tensor input, Tensor measured, boolean withErrorNetwork);

  /**
   * Changes the stage's parameters to undo the errors that the prior has found, where they can be
   * undone directly. Called once, between fitting the prior and training on the task.
   */
  default void compensate() {}
}
