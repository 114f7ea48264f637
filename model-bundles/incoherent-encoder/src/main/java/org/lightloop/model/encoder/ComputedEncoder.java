package org.lightloop.model.encoder;

import java.util.List;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.layer.Planes;
import org.lightloop.model.encoder.calibration.Curve;

/** The encoders that no bench runs: the paper's scaled-up designs and its digital baselines. */
final class ComputedEncoder implements Encoder {
  private static final int CHANNELS = 16;

  private final Source source;
  private final Layers layers;

  ComputedEncoder(EncoderSettings settings, Source source, ModelContext context) {
    this.source = source;
    layers = new Layers(context.state().scope("encoder"), context.seed(), settings.pixels());
    double noise = settings.noise();
    switch (settings.architecture()) {
      case DIGITAL_LINEAR -> layers.dense(settings.latent());
      case DIGITAL_NONLINEAR ->
          layers
              .dense(settings.hiddenNeurons())
              .then(Activations::sigmoid)
              .dense(settings.latent());
      case CNN1 ->
          layers
              .asPicture()
              .opticalConvolution(CHANNELS, 7, noise)
              .halve(Planes::averagePool)
              .halve(Planes::averagePool);
      case CNN3 ->
          layers
              .asPicture()
              .opticalConvolution(CHANNELS, 7, noise)
              .halve(Activations::maxPool)
              .opticalConvolution(CHANNELS, 3, noise)
              .halve(Planes::averagePool)
              .opticalConvolution(CHANNELS, 3, noise)
              .halve(Planes::averagePool);
      default -> {}
    }
    if (settings.architecture().isScaledUp()) {
      // The CNNs learn their own drive, in the normalisation before these layers.
      double drive = settings.architecture() == Architecture.WIDE_MLP ? settings.drive() : 1;
      Curve typical = Curve.TYPICAL.stretched(Light.FULL_LOAD * layers.width() / drive, 1);
      IntensifierTwin intensifier =
          new IntensifierTwin(List.of(typical), settings.hiddenNeurons(), 0);
      layers
          .optical(settings.hiddenNeurons(), noise)
          .then(light -> intensifier.apply(light, false))
          .optical(settings.latent(), noise);
    }
  }

  @Override
  public List<Stage> stages() {
    return List.of();
  }

  @Override
  public List<Parameter> parameters() {
    return layers.parameters();
  }

  @Override
  public Tensor encode(Tensor input, Route route) {
    return layers.apply(source.seen(input));
  }
}
