package org.lightloop.model.encoder;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.Floats;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.report.Figure;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.model.encoder.calibration.Curve;

/** The encoders that the bench runs: one multiplier, or two with the intensifier between them. */
final class BenchEncoder implements Encoder {
  private static final int GALLERY_COLUMNS = 6;

  /** Most of the first layer's weights end near zero, and need finer steps than the others. */
  private static final double FIRST_RATE = 0.4;

  /**
   * The sum of weights, times the slow rate of the curve, that leaves a sparse picture halfway up
   * it.
   */
  private static final double HALFWAY = 4;

  private final FirstLayer first;
  private final Optional<SecondLayer> second;

  BenchEncoder(EncoderSettings settings, Source source, ModelContext context) {
    boolean nonlinear = settings.architecture() == Architecture.NONLINEAR;
    int neurons = nonlinear ? settings.hiddenNeurons() : settings.latent();
    RunState state = context.state();
    EncoderRig rig = new EncoderRig(settings, source, context.calibrations());
    boolean fixed = settings.architecture() == Architecture.DIRECT_IMAGING;
    Parameter weights =
        fixed
            ? state.parameter(
                "layer1", new int[] {neurons, settings.pixels()}, values -> tile(values, settings))
            : Light.transmissions(
                    state,
                    "layer1",
                    Seeds.stream(context.seed(), "layer1"),
                    startingScale(rig, settings),
                    neurons,
                    settings.pixels())
                .withRate(FIRST_RATE);
    first = new FirstLayer(rig, source, weights, !fixed, settings);
    second =
        Optional.of("layer2")
            .filter(_ -> nonlinear)
            .map(
                name ->
                    Light.transmissions(
                        state,
                        name,
                        Seeds.stream(context.seed(), name),
                        1,
                        settings.latent(),
                        neurons))
            .map(
                own ->
                    new SecondLayer(rig, weights, own.withRate(settings.secondRate()), settings));
  }

  /** A neuron that starts in saturation gets no gradient and stays there. */
  private static double startingScale(EncoderRig rig, EncoderSettings settings) {
    double rate =
        rig.tube().stream()
            .flatMap(tube -> tube.curves().stream())
            .mapToDouble(Curve::b)
            .average()
            .orElse(0);
    return Math.min(1, HALFWAY / (rate * Light.STARTING_MEAN * settings.pixels()));
  }

  /** Each neuron passes one tile of the picture. */
  private static void tile(Floats weights, EncoderSettings settings) {
    int side = settings.pictureSide();
    int across = (int) Math.sqrt(settings.latent());
    for (int pixel = 0; pixel < side * side; pixel++) {
      int neuron = pixel / side * across / side * across + pixel % side * across / side;
      weights.set(neuron * side * side + pixel, 1);
    }
  }

  @Override
  public List<Stage> stages() {
    return Stream.<Stage>concat(Stream.of(first), second.stream()).toList();
  }

  @Override
  public List<Parameter> parameters() {
    return stages().stream().flatMap(stage -> stage.parameters().stream()).toList();
  }

  @Override
  public Tensor encode(Tensor input, Route route) {
    Tensor hidden = route.through(first, input);
    // The twin has no use for the pictures that travel with the activations, and is spared the
    // copy.
    return second
        .map(
            layer ->
                route == Route.TWIN
                    ? layer.twin(hidden)
                    : route.through(layer, Columns.join(input, hidden)))
        .orElse(hidden);
  }

  @Override
  public List<Figure> figures() {
    return Stream.<OpticalLayer>concat(Stream.of(first), second.stream())
        .map(BenchEncoder::gallery)
        .toList();
  }

  private static Figure gallery(OpticalLayer layer) {
    int neurons = layer.neurons();
    int width = layer.inputsAcross();
    int height = Math.ceilDiv(layer.inputs(), width);
    List<Figure.PictureRow> rows = new ArrayList<>();
    for (int from = 0; from < neurons; from += GALLERY_COLUMNS) {
      List<Figure.Picture> pictures =
          IntStream.range(from, Math.min(neurons, from + GALLERY_COLUMNS))
              .mapToObj(
                  neuron ->
                      Arrays.copyOf(
                          layer.weights().floats().part(neuron, neurons).toArray(), height * width))
              .map(values -> new Figure.Picture(height, width, values, Figure.Palette.INTENSITY))
              .toList();
      rows.add(new Figure.PictureRow("neuron " + from, pictures));
    }
    List<String> columns =
        IntStream.range(0, Math.min(neurons, GALLERY_COLUMNS)).mapToObj(n -> "+" + n).toList();
    return new Figure.Gallery("Transmissions of " + layer.name(), columns, rows);
  }
}
