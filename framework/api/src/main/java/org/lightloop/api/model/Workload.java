package org.lightloop.api.model;

import java.util.OptionalInt;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A fixed job for {@code lightloop benchmark}, which offers it as NAME-train and NAME-infer, and
 * for a step of a strategy as NAME-pat, NAME-dat and NAME-bat.
 */
@ConsumerType
public interface Workload {
  String name();

  /**
   * Builds the network with the same code as a run.
   *
   * @param active the window's side, for workloads that have one
   */
  Job prepare(OptionalInt active, RunState state);

  /** A network with one fixed batch. */
  @ConsumerType
  interface Job {
    Network network();

    /** The batch, made once, on a tape that outlives the steps. */
    Tensor inputs(Tape tape);

    /** The loss against fixed targets. Adds its gradient if the output needs one. */
    double loss(Tensor output);
  }
}
