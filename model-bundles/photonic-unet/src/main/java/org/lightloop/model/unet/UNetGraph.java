package org.lightloop.model.unet;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BiFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Seeds;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Activation;
import org.lightloop.compute.layer.BatchNorm;
import org.lightloop.compute.layer.FeatureMaps;

/**
 * All of a U-Net but its 3-wide convolutions, which the caller computes. Each scale has two of them
 * on the way down, with batch norm and SiLU, and two on the way up, with batch norm and ReLU.
 */
public final class UNetGraph {
  private static final int MOST_SCALES = 8;

  private final int rank;
  private final double dropout;
  private final List<List<Layer>> down = new ArrayList<>();
  private final List<List<Layer>> up = new ArrayList<>();
  private final Parameter headWeights;
  private final Parameter headBias;

  private record Layer(ConvolutionSite site, BatchNorm norm, Activation activation) {}

  /**
   * Builds the digital parts in the scopes {@code norm} and {@code head} of the model's state.
   *
   * @throws BadInputException if the task's cases are not pictures or volumes that these scales fit
   */
  public UNetGraph(UNetSettings settings, ModelContext context) {
    List<Integer> widths = settings.widths();
    requireFit(widths.size(), context);
    rank = context.inputShape().size();
    dropout = settings.dropout();
    RunState norms = context.state().scope("norm");
    int channels = 1;
    for (int scale = 0; scale < widths.size(); scale++) {
      down.add(pair(norms, "down" + scale, channels, widths.get(scale), Activation.SILU));
      channels = widths.get(scale);
    }
    for (int scale = widths.size() - 2; scale >= 0; scale--) {
      int width = widths.get(scale);
      up.add(pair(norms, "up" + scale, width + channels, width, Activation.RELU));
      channels = width;
    }
    RunState head = context.state().scope("head");
    RandomGenerator random = Seeds.stream(context.seed(), "unet head");
    double sigma = Math.sqrt(2.0 / channels);
    headWeights =
        head.parameter(
            "weights",
            new int[] {channels},
            values -> values.fill(_ -> sigma * random.nextGaussian()));
    headBias = head.parameter("bias", new int[] {1}, _ -> {});
  }

  /** The convolutions, in the order in which {@link #forward} reaches them. */
  public List<ConvolutionSite> sites() {
    return layers().map(Layer::site).toList();
  }

  /** The parameters of the batch norms and the head. */
  public List<Parameter> parameters() {
    return Stream.concat(
            layers().flatMap(layer -> layer.norm.parameters().stream()),
            Stream.of(headWeights, headBias))
        .toList();
  }

  /**
   * Maps [batch, (depth,) height, width] to logits of the same shape.
   *
   * @param convolve computes a site on [batch, (depth,) height, width, channels]. Outside training,
   *     its input and its result are released once used, unless {@link Tape#constant} holds them.
   */
  public Tensor forward(Tensor input, BiFunction<ConvolutionSite, Tensor, Tensor> convolve) {
    Deque<Tensor> skips = new ArrayDeque<>();
    Tensor features = through(down.getFirst(), FeatureMaps.of(input), convolve);
    for (List<Layer> pair : down.subList(1, down.size())) {
      skips.push(features);
      features =
          through(pair, FeatureMaps.dropout(FeatureMaps.maxPool(features), dropout), convolve);
    }
    for (List<Layer> pair : up) {
      Tensor skip = skips.pop();
      features =
          through(
              pair,
              using(FeatureMaps.upsampleAndJoin(skip, features, dropout), skip, features),
              convolve);
    }
    Tape tape = input.tape();
    return using(
        FeatureMaps.project(features, tape.use(headWeights), tape.use(headBias)), features);
  }

  private static Tensor through(
      List<Layer> pair, Tensor input, BiFunction<ConvolutionSite, Tensor, Tensor> convolve) {
    Tensor features = input;
    for (Layer layer : pair) {
      Tensor sums = using(convolve.apply(layer.site, features), features);
      features = using(layer.norm.applyToFeatureMap(sums, layer.activation), sums);
    }
    return features;
  }

  /** The result, after freeing the inputs that it used up if no gradient will need them. */
  private static Tensor using(Tensor result, Tensor... inputs) {
    if (!result.tape().isTraining()) {
      Stream.of(inputs).forEach(result.tape()::release);
    }
    return result;
  }

  private Stream<Layer> layers() {
    return Stream.concat(down.stream(), up.stream()).flatMap(List::stream);
  }

  private List<Layer> pair(
      RunState norms, String name, int inputs, int outputs, Activation activation) {
    return Stream.of(
            new ConvolutionSite(name + "a", inputs, outputs, rank),
            new ConvolutionSite(name + "b", outputs, outputs, rank))
        .map(site -> new Layer(site, new BatchNorm(norms.scope(site.name()), outputs), activation))
        .toList();
  }

  private static void requireFit(int scales, ModelContext context) {
    List<Integer> shape = context.inputShape();
    if (scales < 1 || scales > MOST_SCALES) {
      throw new BadInputException(
          "a U-Net takes from 1 to " + MOST_SCALES + " widths, not " + scales);
    }
    if (shape.size() != 2 && shape.size() != 3) {
      throw new BadInputException(
          "a U-Net takes grey pictures or volumes, but each case has the shape " + shape);
    }
    if (context.outputs() != 1) {
      throw new BadInputException(
          "a U-Net gives one value for each pixel, but the application wants %d outputs; use the application 'segmentation'"
              .formatted(context.outputs()));
    }
    int multiple = 1 << (scales - 1);
    if (shape.stream().anyMatch(side -> side % multiple != 0)) {
      throw new BadInputException(
          "a U-Net of %d widths needs sides that are multiples of %d, but each case has the shape %s"
              .formatted(scales, multiple, shape));
    }
  }
}
