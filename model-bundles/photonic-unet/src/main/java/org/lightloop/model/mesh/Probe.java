package org.lightloop.model.mesh;

import java.util.List;
import org.lightloop.api.device.Devices;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.mesh.IdealChip;

/** The bare chip as a stage: series of settings in, and one reading of each response out. */
record Probe(ChipRig rig, IdealChip design, int series) implements Stage {
  @Override
  public String name() {
    return "probe";
  }

  @Override
  public List<Parameter> parameters() {
    return List.of();
  }

  @Override
  public Tensor twin(Tensor input) {
    Tensor output = input.tape().empty(outputShape(input.shape()));
    output.floats().copyFrom(design.responses(input.floats().toArray()));
    return output;
  }

  @Override
  public int[] outputShape(int[] inputShape) {
    return new int[] {inputShape[0], series, design.size(), design.size()};
  }

  @Override
  public int exposuresPerSample() {
    return series + Recalibration.exposures(design.size());
  }

  @Override
  public void measure(Devices devices, double lightGain, Tensor input, Tensor output) {
    ChipBench bench = new ChipBench(devices, design.size());
    for (int sample = 0; sample < input.size(0); sample++) {
      output
          .sample(sample)
          .copyFrom(
              Recalibration.measure(bench, rig.map())
                  .responses(bench, input.sample(sample).toArray(), 1));
    }
  }
}
