package org.lightloop.compute.layer;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.Size;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.kernel.Correlation;
import org.lightloop.compute.kernel.Elements;

/**
 * A small complex-valued U-Net that predicts the error of a field: the SEPN of dual adaptive
 * training. Each scale has two 3 x 3 convolutions on the way down and two on the way up, with ReLU
 * on real and imaginary parts. The linear output starts at zero, so a new one changes nothing.
 */
public final class ComplexUNet {
  private static final int KERNEL = 3;

  private final List<Integer> realWidths;
  private final Map<Size, UNetPlan> plans = new ConcurrentHashMap<>();
  private final List<Parameter> weights = new ArrayList<>();

  /** {@code widths} are the complex channels at each scale, finest first. */
  public ComplexUNet(List<Integer> widths, RunState state, RandomGenerator random) {
    realWidths = widths.stream().map(width -> 2 * width).toList();
    // The layers' channels are the same at every size.
    List<Correlation> layers = new UNetPlan(new Size(1, 1), realWidths).layers();
    for (Correlation layer : layers.subList(0, layers.size() - 1)) {
      // He initialisation, for the fan-in of real planes.
      double sigma = Math.sqrt(2.0 / (layer.inputs() * KERNEL * KERNEL));
      add(state, layer, values -> values.fill(_ -> sigma * random.nextGaussian()));
    }
    add(state, layers.getLast(), _ -> {});
  }

  private void add(RunState state, Correlation layer, Consumer<Floats> initialise) {
    int[] shape = {layer.outputs() / 2, layer.inputs() / 2, 2, KERNEL, KERNEL};
    weights.add(state.parameter("conv" + weights.size(), shape, initialise));
  }

  public List<Parameter> parameters() {
    return List.copyOf(weights);
  }

  /** Maps fields of shape [batch, 2, height, width] to their errors, of the same shape. */
  public Tensor apply(Tensor field) {
    Tape tape = field.tape();
    int batch = field.size(0);
    UNetPlan plan =
        plans.computeIfAbsent(Planes.sizeOf(field), size -> new UNetPlan(size, realWidths));
    List<Tensor> layers = weights.stream().map(tape::use).map(ComplexUNet::asReal).toList();
    boolean learning = layers.stream().anyMatch(Tensor::needsGradient);
    Tensor error =
        tape.result(
            field.shape(), Stream.concat(Stream.of(field), layers.stream()).toArray(Tensor[]::new));
    // Only the weights' gradient reads the values again.
    Tensor values = tape.empty(learning ? batch : Cores.parts(batch), plan.valuesLength());
    Tensor bits = tape.empty(batch, plan.bitsLength());
    List<Floats> packed = pack(layers, plan.layers(), Correlation::pack);
    Cores.forEachInPart(
        batch,
        (n, part) ->
            plan.forward(
                field.sample(n),
                packed,
                values.sample(learning ? n : part),
                bits.sample(n),
                error.sample(n)));
    if (!learning) {
      tape.release(values);
    }
    tape.onBackward(
        error, () -> backward(plan, field, layers, learning ? values : null, bits, error));
    return error;
  }

  private static void backward(
      UNetPlan plan,
      Tensor field,
      List<Tensor> layers,
      @Nullable Tensor values,
      Tensor bits,
      Tensor error) {
    Tape tape = field.tape();
    int batch = field.size(0);
    List<Floats> packed = pack(layers, plan.adjoints(), Correlation::packAdjoint);
    List<PartialSums> sums =
        layers.stream()
            .map(layer -> new PartialSums(tape, batch, layer.floats().length()))
            .toList();
    Floats byField = field.needsGradient() ? field.gradient() : null;
    Tensor gradients = tape.empty(Cores.parts(batch), plan.valuesLength());
    Cores.forEachInPart(
        batch,
        (n, part) -> {
          Floats own = gradients.sample(part);
          plan.backward(error.gradient().part(n, batch), packed, bits.sample(n), own);
          if (byField != null) {
            plan.addFieldGradient(own, byField.part(n, batch));
          }
          if (values != null) {
            plan.addWeightGradients(
                values.sample(n), own, sums.stream().map(sum -> sum.of(part)).toList());
          }
        });
    for (int layer = 0; layer < layers.size(); layer++) {
      sums.get(layer).addToGradient(layers.get(layer));
    }
    Stream.of(gradients, bits, values).filter(Objects::nonNull).forEach(tape::release);
  }

  private interface Packing {
    void pack(Correlation layer, Floats weights, Floats packed);
  }

  private static List<Floats> pack(
      List<Tensor> weights, List<Correlation> layers, Packing packing) {
    List<Floats> packed =
        layers.stream()
            .map(layer -> weights.getFirst().tape().empty(layer.packedLength()).floats())
            .toList();
    for (int layer = 0; layer < layers.size(); layer++) {
      packing.pack(layers.get(layer), weights.get(layer).floats(), packed.get(layer));
    }
    return packed;
  }

  /**
   * Complex weights as real ones of twice the channels, each a real plane and then an imaginary
   * one: a + ib acts on (re, im) as the block [[a, -b], [b, a]].
   */
  static Tensor asReal(Tensor weights) {
    int inputs = weights.size(1);
    int area = KERNEL * KERNEL;
    Tensor blocks =
        weights.tape().result(new int[] {2 * weights.size(0), 2 * inputs, KERNEL, KERNEL}, weights);
    IntUnaryOperator source =
        plane -> {
          int row = plane / (2 * inputs);
          return ((row / 2 * inputs + plane % (2 * inputs) / 2) * 2 + (row + plane) % 2) * area;
        };
    IntUnaryOperator sign = plane -> plane / (2 * inputs) % 2 < plane % 2 ? -1 : 1;
    int planes = blocks.floats().length() / area;
    for (int plane = 0; plane < planes; plane++) {
      Elements.affine(
          weights.floats().slice(source.applyAsInt(plane), area),
          sign.applyAsInt(plane),
          0,
          blocks.floats().slice(plane * area, area));
    }
    weights
        .tape()
        .onBackward(
            blocks,
            () -> {
              for (int plane = 0; plane < planes; plane++) {
                Elements.addScaled(
                    blocks.gradient().slice(plane * area, area),
                    sign.applyAsInt(plane),
                    weights.gradient().slice(source.applyAsInt(plane), area));
              }
            });
    return blocks;
  }
}
