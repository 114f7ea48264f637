package org.lightloop.model.encoder;

import java.util.List;
import java.util.Optional;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.model.CorrectedTwin;
import org.lightloop.api.model.CorrectionOptions;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.layer.Dense;
import org.lightloop.model.encoder.bench.Frames;
import org.lightloop.model.encoder.bench.Optics;
import org.lightloop.model.encoder.bench.Tap;

/** A stage that multiplies light by the transmissions on an LCD. */
abstract sealed class OpticalLayer implements Stage permits FirstLayer, SecondLayer {
  private final String name;
  private final EncoderRig rig;
  private final Parameter weights;
  private final double noise;
  private final int frames;

  OpticalLayer(String name, EncoderRig rig, Parameter weights, EncoderSettings settings) {
    this.name = name;
    this.rig = rig;
    this.weights = weights;
    noise = settings.noise();
    frames = settings.frames();
  }

  /** The light that meets the LCD, for the stage's input. */
  abstract Tensor incident(Tensor input);

  /** The stage's output, for the light that each neuron has summed. */
  abstract Tensor respond(Tensor sums, boolean noisy);

  /** The width of the grid in which the inputs lie. */
  abstract int inputsAcross();

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final EncoderRig rig() {
    return rig;
  }

  @Override
  public final int exposuresPerSample() {
    return frames;
  }

  final Parameter weights() {
    return weights;
  }

  final int neurons() {
    return weights.value().shape()[0];
  }

  final int inputs() {
    return weights.value().shape()[1];
  }

  final Tensor noisyIncident(Tensor input) {
    return Light.noisy(incident(input), noise);
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(weights);
  }

  @Override
  public final Tensor twin(Tensor input) {
    return respond(Dense.multiply(noisyIncident(input), input.tape().use(weights)), true);
  }

  @Override
  public final int[] outputShape(int[] inputShape) {
    return new int[] {inputShape[0], neurons()};
  }

  @Override
  public final Optional<CorrectedTwin> correctedTwin(CorrectionOptions options, RunState state) {
    return Optional.of(new CorrectedLayer(this, options, state.scope(name)));
  }

  final Frames expose(Optics optics, List<float[]> inputs, Tap tap) {
    return rig.source().average(optics, inputs, tap, frames);
  }

  /** Fills a batch's outputs from a camera that has a pixel for each neuron. */
  static void read(Frames frames, Tensor output, Reading reading) {
    if (frames.saturated()) {
      throw new DeviceException(
          "'"
              + frames.tap().role()
              + "' is saturated; look for stray light, or make the lcd calibration again with a"
              + " shorter "
              + frames.tap().role()
              + "_exposure");
    }
    for (int n = 0; n < output.size(0); n++) {
      float[] counts = frames.counts().get(n);
      output.sample(n).fill(neuron -> reading.inTwinUnits(neuron, counts[neuron]));
    }
  }

  interface Reading {
    double inTwinUnits(int neuron, float counts);
  }
}
