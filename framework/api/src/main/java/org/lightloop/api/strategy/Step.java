package org.lightloop.api.strategy;

import java.util.Collection;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.osgi.annotation.versioning.ProviderType;

/** One batch of a phase. Its tapes and tensors are valid until the step returns. */
@ProviderType
public interface Step {
  /** Which training cases the batch holds. */
  int[] cases();

  /** How many steps of this phase came before. */
  long index();

  /** The share of the phase's samples that came before, from 0 up to 1. */
  double progress();

  /** A new tape, with its own random stream, that takes gradients for {@code watched}. */
  Tape tape(Collection<Parameter> watched);

  /** The batch's inputs on {@code tape}; the same values on every call. */
  Tensor inputs(Tape tape);

  /**
   * Measures a stage on the bench with its current parameters. The result is on the input's tape
   * and has no gradient. Blocks through faults and driver swaps. It throws if the engine abandons
   * the step; let that pass.
   */
  Tensor measure(Stage stage, Tensor input);

  /** The task's loss for the network's output. Adds its gradient if the output needs one. */
  double loss(Tensor output);

  /** Adds a point to a curve. A value that is not finite stops the run. */
  void log(String curve, double value);
}
