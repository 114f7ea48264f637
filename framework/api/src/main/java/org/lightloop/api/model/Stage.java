package org.lightloop.api.model;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Devices;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tensor;
import org.osgi.annotation.versioning.ConsumerType;

/** One optical step, which can be computed by its twin or measured on its rig. */
@ConsumerType
public interface Stage {
  /** Unique in its network, and the same in every version of the model. */
  String name();

  /** The parameters that are deployed to the bench. */
  List<Parameter> parameters();

  /** The differentiable ideal model, on the input's tape. */
  Tensor twin(Tensor input);

  /** The unit that measures this stage. Stages may share one. */
  Rig rig();

  /** The shape of the output for a batch of this shape. */
  int[] outputShape(int[] inputShape);

  default int exposuresPerSample() {
    return 1;
  }

  /**
   * Deploys the current parameters and measures a batch into {@code output}, in the twin's units.
   * May block. It is repeated after a {@link DeviceException}, so it sets up all that it needs and
   * changes no state.
   *
   * @param lightGain the light now, relative to the start of the run, from the last recalibration
   */
  void measure(Devices devices, double lightGain, Tensor input, Tensor output);

  /**
   * A twin that can learn the bench's errors, if this stage has one.
   *
   * @param state where it keeps what it learns; the same scope for every stage, so that stages on
   *     one rig can share a prior
   */
  default Optional<CorrectedTwin> correctedTwin(CorrectionOptions options, RunState state) {
    return Optional.empty();
  }

  /**
   * The stage as the bench computes it, answered from stored measurements alone. Where there is
   * one, the engine scores and predicts with it, and leaves the devices alone.
   */
  default Optional<UnaryOperator<Tensor>> lookup() {
    return Optional.empty();
  }

  /** {@link #measure} in steps that a pipeline can overlap, if the stage has that form. */
  default Optional<QueuedStage> queued() {
    return Optional.empty();
  }

  /** How the stage is cut into blocks that one programmable unit computes, if it is. */
  default Optional<BlockLayer> blocks() {
    return Optional.empty();
  }

  /** Why training cases cannot be sent through this stage on the bench, if they cannot. */
  default Optional<String> whyNotInTheLoop() {
    return Optional.empty();
  }
}
