package org.lightloop.model.spiking;

import java.util.List;
import java.util.Optional;
import org.lightloop.api.device.Devices;
import org.lightloop.api.model.CorrectedTwin;
import org.lightloop.api.model.CorrectionOptions;
import org.lightloop.api.model.QueuedStage;
import org.lightloop.api.model.Rig;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tensor;

/** A layer that a recurrent network passes again, with the same mask and threshold. */
record RepeatedStage(String name, Stage layer) implements Stage {
  @Override
  public List<Parameter> parameters() {
    return layer.parameters();
  }

  @Override
  public Tensor twin(Tensor input) {
    return layer.twin(input);
  }

  @Override
  public Rig rig() {
    return layer.rig();
  }

  @Override
  public int[] outputShape(int[] inputShape) {
    return layer.outputShape(inputShape);
  }

  @Override
  public void measure(Devices devices, double lightGain, Tensor input, Tensor output) {
    layer.measure(devices, lightGain, input, output);
  }

  @Override
  public Optional<QueuedStage> queued() {
    return layer.queued();
  }

  @Override
  public Optional<CorrectedTwin> correctedTwin(CorrectionOptions options, RunState state) {
    return layer.correctedTwin(options, state).map(Corrected::new);
  }

  /** It compensates for nothing: the layer's first pass does that to the mask, once. */
  private record Corrected(CorrectedTwin twin) implements CorrectedTwin {
    @Override
    public List<Parameter> priorParameters() {
      return twin.priorParameters();
    }

    @Override
    public List<Parameter> errorParameters() {
      return twin.errorParameters();
    }

    @Override
    public Tensor predict(Tensor input, boolean withErrorNetwork) {
      return twin.predict(input, withErrorNetwork);
    }

    @Override
    public double similarity(Tensor input, Tensor measured, boolean withErrorNetwork) {
      return twin.similarity(input, measured, withErrorNetwork);
    }
  }
}
