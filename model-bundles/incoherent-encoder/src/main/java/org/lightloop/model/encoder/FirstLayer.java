package org.lightloop.model.encoder;

import java.util.List;
import java.util.Optional;
import org.lightloop.api.device.Devices;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.layer.Pointwise;
import org.lightloop.model.encoder.bench.Frames;
import org.lightloop.model.encoder.bench.Optics;
import org.lightloop.model.encoder.bench.Tap;

/**
 * The first multiplier, read after the intensifier if the encoder uses it, and before it if not.
 */
final class FirstLayer extends OpticalLayer {
  private final Source source;
  private final boolean trainable;
  private final int side;
  private final float perLitPixel;
  private final Optional<IntensifierTwin> intensifier;

  FirstLayer(
      EncoderRig rig,
      Source source,
      Parameter weights,
      boolean trainable,
      EncoderSettings settings) {
    super("layer1", rig, weights, settings);
    this.source = source;
    this.trainable = trainable;
    side = settings.pictureSide();
    perLitPixel = (float) (1 / (Light.FULL_LOAD * settings.pixels()));
    intensifier =
        rig.tube()
            .map(
                tube ->
                    new IntensifierTwin(
                        tube.curves(), neurons(), tube.scatter() / Math.sqrt(settings.frames())));
  }

  @Override
  public List<Parameter> parameters() {
    return trainable ? super.parameters() : List.of();
  }

  @Override
  Tensor incident(Tensor input) {
    return source.seen(input);
  }

  @Override
  Tensor respond(Tensor sums, boolean noisy) {
    return intensifier
        .map(twin -> twin.apply(sums, noisy))
        .orElseGet(() -> Pointwise.scale(sums, perLitPixel));
  }

  @Override
  int inputsAcross() {
    return side;
  }

  @Override
  public void measure(Devices devices, double lightGain, Tensor input, Tensor output) {
    Optics optics = rig().deploy(devices, lightGain, weights());
    Frames frames =
        expose(
            optics, Columns.rows(input, 0), intensifier.isPresent() ? Tap.PHOSPHOR : Tap.FIRST_LCD);
    read(
        frames,
        output,
        intensifier.isPresent()
            ? (_, counts) -> rig().activation(counts)
            : (neuron, counts) -> rig().litPixels(neuron, counts) * perLitPixel);
  }
}
