package org.lightloop.compute.layer;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tensor;

/**
 * A small complex-valued U-Net that predicts the error of a field: the SEPN of dual adaptive
 * training. Each scale has two 3 x 3 convolutions on the way down and two on the way up, with ReLU
 * on real and imaginary parts. The linear output starts at zero, so a new one changes nothing.
 */
public final class ComplexUNet {
  private static final int KERNEL = 3;

  private final int scales;
  private final List<Parameter> weights = new ArrayList<>();

  /** {@code widths} are the complex channels at each scale, finest first. */
  public ComplexUNet(List<Integer> widths, RunState state, RandomGenerator random) {
    scales = widths.size();
    List<int[]> layers = new ArrayList<>();
    int channels = 1;
    for (int width : widths) {
      layers.addAll(List.of(new int[] {width, channels}, new int[] {width, width}));
      channels = width;
    }
    for (int width : widths.reversed().subList(1, scales)) {
      layers.addAll(List.of(new int[] {width, channels + width}, new int[] {width, width}));
      channels = width;
    }
    for (int[] layer : layers) {
      // He initialisation, for a real fan-in of two planes for each channel.
      double sigma = Math.sqrt(1.0 / (layer[1] * KERNEL * KERNEL));
      add(state, layer[0], layer[1], values -> values.fill(_ -> sigma * random.nextGaussian()));
    }
    add(state, 1, channels, _ -> {});
  }

  private void add(RunState state, int outputs, int inputs, Consumer<Floats> initialise) {
    weights.add(
        state.parameter(
            "conv" + weights.size(), new int[] {outputs, inputs, 2, KERNEL, KERNEL}, initialise));
  }

  public List<Parameter> parameters() {
    return List.copyOf(weights);
  }

  /** Maps fields of shape [batch, 2, height, width] to their errors, of the same shape. */
  public Tensor apply(Tensor field) {
    Iterator<Tensor> layers = weights.stream().map(field.tape()::use).iterator();
    Deque<Tensor> skips = new ArrayDeque<>();
    Tensor features = twice(field, layers);
    while (skips.size() < scales - 1) {
      skips.push(features);
      features = twice(Planes.averagePool(features), layers);
    }
    for (Tensor skip : skips) {
      features =
          twice(Planes.concatenate(skip, Planes.upsample(features, Planes.sizeOf(skip))), layers);
    }
    return Convolution.applyComplex(features, layers.next());
  }

  private static Tensor twice(Tensor input, Iterator<Tensor> layers) {
    Tensor hidden = Pointwise.relu(Convolution.applyComplex(input, layers.next()));
    return Pointwise.relu(Convolution.applyComplex(hidden, layers.next()));
  }
}
