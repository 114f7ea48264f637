package org.lightloop.model.encoder;

import org.lightloop.api.device.Devices;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.model.encoder.bench.Optics;
import org.lightloop.model.encoder.bench.Tap;

/**
 * The second multiplier. Nothing can put chosen activations on the phosphor, so its input is the
 * first layer's input followed by the activations: the twin reads the activations, and the bench
 * makes them again from what comes before them.
 */
final class SecondLayer extends OpticalLayer {
  private final Parameter firstWeights;

  SecondLayer(EncoderRig rig, Parameter firstWeights, Parameter weights, EncoderSettings settings) {
    super("layer2", rig, weights, settings);
    this.firstWeights = firstWeights;
  }

  @Override
  Tensor incident(Tensor input) {
    return input.size(1) == inputs() ? input : Columns.last(input, input.size(0), inputs());
  }

  @Override
  Tensor respond(Tensor sums, boolean noisy) {
    return sums;
  }

  @Override
  int inputsAcross() {
    return rig().neuronsAcross();
  }

  @Override
  public void measure(Devices devices, double lightGain, Tensor input, Tensor output) {
    Optics optics = rig().deploy(devices, lightGain, firstWeights);
    rig().deploySecond(optics, weights());
    read(expose(optics, Columns.rows(input, inputs()), Tap.OUTPUT), output, rig()::output);
  }
}
