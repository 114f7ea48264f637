package org.lightloop.model.spiking;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.report.Figure;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.layer.Pointwise;

/** A binary pattern, a chain of spiking layers, and a reading of the last layer's spikes. */
final class SpikingNetwork implements Network {
  private final UnaryOperator<Tensor> encoding;
  private final List<SpikingStage> layers;
  private final UnaryOperator<Tensor> reading;
  private final float logitScale;

  /** The picture fills the window, and each output is the share of one region that fires. */
  SpikingNetwork(S2nnSettings settings, ModelContext context) {
    this(
        settings,
        context,
        InputEncoding.of(context.inputShape(), settings.window(), settings.inputLevel())::apply,
        new DetectorRegions(context.outputs(), settings.window(), settings.region())::read);
  }

  SpikingNetwork(
      S2nnSettings settings,
      ModelContext context,
      UnaryOperator<Tensor> encoding,
      UnaryOperator<Tensor> reading) {
    context.state().requireFormat(1);
    this.encoding = encoding;
    this.reading = reading;
    OpticalUnit unit = new OpticalUnit(settings, context.calibrations());
    layers =
        IntStream.rangeClosed(1, settings.layers())
            .mapToObj(
                number ->
                    new SpikingStage("layer" + number, unit, settings.threshold(), context.state()))
            .toList();
    logitScale = (float) settings.logitScale();
  }

  @Override
  public List<Stage> stages() {
    return List.copyOf(layers);
  }

  @Override
  public List<Parameter> parameters() {
    return layers.stream().flatMap(layer -> layer.parameters().stream()).toList();
  }

  @Override
  public Tensor forward(Tensor input, Route route) {
    Tensor spikes = encoding.apply(input);
    for (Stage layer : layers) {
      spikes = route.through(layer, spikes);
    }
    Tensor output = reading.apply(spikes);
    // Their gradient can have their memory. Any other route may have kept them.
    if (route == Route.TWIN) {
      spikes.tape().release(spikes);
    }
    return output;
  }

  @Override
  public Tensor logits(Tensor output) {
    return Pointwise.scale(output, logitScale);
  }

  @Override
  public Map<String, DataArray> deployment() {
    Map<String, DataArray> arrays = new TreeMap<>();
    layers.forEach(layer -> arrays.putAll(layer.deployment()));
    return arrays;
  }

  @Override
  public List<Figure> figures() {
    List<Figure.Picture> masks = layers.stream().map(layer -> picture(layer.picture())).toList();
    return List.of(
        new Figure.Gallery(
            "Phase masks, from 0 to 2π",
            layers.stream().map(Stage::name).toList(),
            List.of(new Figure.PictureRow("phase", masks))));
  }

  private static Figure.Picture picture(GreyFrame mask) {
    float[] turns = new float[mask.size().pixels()];
    for (int i = 0; i < turns.length; i++) {
      turns[i] = Byte.toUnsignedInt(mask.levels()[i]) / (float) PhaseMask.LEVELS;
    }
    return new Figure.Picture(
        mask.size().height(), mask.size().width(), turns, Figure.Palette.PHASE);
  }
}
