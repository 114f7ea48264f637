package org.lightloop.model.encoder;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Elements;
import org.lightloop.compute.kernel.Noise;
import org.lightloop.compute.kernel.Saturation;
import org.lightloop.model.encoder.calibration.Curve;

/** The intensifier as a layer: a curve for each neuron, and noise in proportion to its output. */
final class IntensifierTwin {
  private final Saturation slow;
  private final Saturation fast;
  private final float scatter;

  /** Neurons beyond the last curve take the curves again; a rig refuses to measure them. */
  IntensifierTwin(List<Curve> curves, int neurons, double scatter) {
    slow = new Saturation(column(curves, neurons, Curve::a), column(curves, neurons, Curve::b));
    fast = new Saturation(column(curves, neurons, Curve::c), column(curves, neurons, Curve::d));
    this.scatter = (float) scatter;
  }

  private static Floats column(
      List<Curve> curves, int neurons, ToDoubleFunction<Curve> coefficient) {
    Floats values = Floats.allocate(neurons);
    values.fill(neuron -> coefficient.applyAsDouble(curves.get(neuron % curves.size())));
    return values;
  }

  Tensor apply(Tensor light, boolean noisy) {
    Tape tape = light.tape();
    Tensor output = tape.result(light.shape(), light);
    Floats slope = tape.empty(light.shape()).floats();
    output.floats().clear();
    slope.clear();
    slow.add(light.floats(), output.floats(), slope);
    fast.add(light.floats(), output.floats(), slope);
    if (noisy && scatter > 0) {
      Floats gain = tape.empty(light.shape()).floats();
      Noise.gaussian(tape.random().nextLong(), gain);
      Elements.affine(gain, scatter, 1, gain);
      Elements.multiply(output.floats(), gain, output.floats());
      Elements.multiply(slope, gain, slope);
    }
    tape.onBackward(output, () -> Activations.chain(output, slope, light));
    return output;
  }
}
