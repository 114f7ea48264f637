package org.lightloop.compute.layer;

import java.util.Arrays;
import java.util.function.Consumer;
import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Dropout;
import org.lightloop.compute.kernel.Elements;
import org.lightloop.compute.kernel.Lattice;
import org.lightloop.compute.kernel.MaxPooling;
import org.lightloop.compute.kernel.Projection;
import org.lightloop.compute.kernel.SkipJunction;
import org.lightloop.compute.kernel.TiledConvolution;

/** Layers for pictures and volumes alike, of shape [batch, (depth,) height, width, channels]. */
public final class FeatureMaps {
  private FeatureMaps() {}

  /** Gives values of shape [batch, (depth,) height, width] their one channel. */
  public static Tensor of(Tensor grey) {
    int[] shape = Arrays.copyOf(grey.shape(), grey.shape().length + 1);
    shape[shape.length - 1] = 1;
    Tensor output = grey.tape().result(shape, grey);
    output.floats().copyFrom(grey.floats());
    grey.tape().onBackward(output, () -> Elements.addScaled(output.gradient(), 1, grey.gradient()));
    return output;
  }

  /**
   * A 3-wide convolution with stride 1 and zero padding that keeps the size. It correlates, as
   * deep-learning libraries do.
   *
   * @param weights [outputs, taps * inputs]: column {@code tap * inputs + input}, where the 9 or 27
   *     taps are in row-major order
   */
  public static Tensor convolve(Tensor input, Tensor weights) {
    Tape tape = input.tape();
    Lattice lattice = Lattice.of(input.shape());
    int inputs = channels(input);
    int outputs = weights.size(0);
    TiledConvolution forward = new TiledConvolution(lattice, inputs, outputs);
    Tensor output = tape.result(lattice.shape(outputs), input, weights);
    withMemory(
        tape,
        forward.packedLength(),
        packed -> {
          forward.pack(weights.floats(), packed);
          forward.apply(input.floats(), packed, output.floats());
        });
    tape.onBackward(
        output,
        () -> {
          Gradients.add(
              weights,
              to ->
                  withMemory(
                      tape,
                      forward.sumsLength(),
                      sums -> forward.weightGradient(input.floats(), output.gradient(), sums, to)));
          TiledConvolution adjoint = new TiledConvolution(lattice, outputs, inputs);
          Gradients.add(
              input,
              to ->
                  withMemory(
                      tape,
                      adjoint.packedLength(),
                      packed -> {
                        adjoint.packAdjoint(weights.floats(), packed);
                        adjoint.apply(output.gradient(), packed, to);
                      }));
        });
    return output;
  }

  /** The greatest value of each cell of side 2. The input's sides must be even. */
  public static Tensor maxPool(Tensor input) {
    Lattice lattice = Lattice.of(input.shape());
    MaxPooling pooling = new MaxPooling(lattice, channels(input));
    Tensor output = input.tape().result(lattice.halved().shape(channels(input)), input);
    pooling.apply(input.floats(), output.floats());
    input
        .tape()
        .onBackward(
            output,
            () ->
                pooling.addGradient(
                    input.floats(), output.floats(), output.gradient(), input.gradient()));
    return output;
  }

  /** Drops a share of the values on a training tape. Otherwise it returns the input itself. */
  public static Tensor dropout(Tensor input, double rate) {
    Dropout dropout = draw(input.tape(), rate);
    if (dropout.rate() == 0) {
      return input;
    }
    Tensor output = input.tape().result(input.shape(), input);
    dropout.apply(input.floats(), output.floats());
    input
        .tape()
        .onBackward(output, () -> Gradients.add(input, to -> dropout.apply(output.gradient(), to)));
    return output;
  }

  /**
   * The channels of {@code skip}, then those of {@code coarse} after bilinear or trilinear
   * upsampling to twice its size and a {@link #dropout}.
   */
  public static Tensor upsampleAndJoin(Tensor skip, Tensor coarse, double dropoutRate) {
    Tape tape = skip.tape();
    Lattice lattice = Lattice.of(skip.shape());
    if (!Lattice.of(coarse.shape()).equals(lattice.halved())) {
      throw new IllegalArgumentException(
          Arrays.toString(coarse.shape()) + " is not half of " + Arrays.toString(skip.shape()));
    }
    SkipJunction junction =
        new SkipJunction(lattice, channels(skip), channels(coarse), draw(tape, dropoutRate));
    Tensor output = tape.result(lattice.shape(channels(skip) + channels(coarse)), skip, coarse);
    junction.join(skip.floats(), coarse.floats(), output.floats());
    tape.onBackward(
        output,
        () -> {
          Gradients.add(skip, to -> junction.skipGradient(output.gradient(), to));
          Gradients.add(coarse, to -> junction.inputGradient(output.gradient(), to));
        });
    return output;
  }

  /** A 1 x 1 convolution to one value for each pixel: [batch, (depth,) height, width]. */
  public static Tensor project(Tensor input, Tensor weights, Tensor bias) {
    int[] shape = input.shape();
    Projection projection = new Projection(Lattice.of(shape), channels(input));
    Tensor output =
        input.tape().result(Arrays.copyOf(shape, shape.length - 1), input, weights, bias);
    projection.apply(input.floats(), weights.floats(), bias.floats().get(0), output.floats());
    input
        .tape()
        .onBackward(
            output,
            () -> {
              if (weights.needsGradient()) {
                projection.addWeightGradient(input.floats(), output.gradient(), weights.gradient());
              }
              if (bias.needsGradient()) {
                bias.gradient().add(0, Elements.sum(output.gradient()));
              }
              Gradients.add(
                  input, to -> projection.inputGradient(output.gradient(), weights.floats(), to));
            });
    return output;
  }

  private static int channels(Tensor tensor) {
    return tensor.size(tensor.shape().length - 1);
  }

  private static Dropout draw(Tape tape, double rate) {
    return tape.isTraining() ? new Dropout((float) rate, tape.random().nextLong()) : Dropout.NONE;
  }

  private static void withMemory(Tape tape, int length, Consumer<Floats> work) {
    Tensor memory = tape.empty(length);
    work.accept(memory.floats());
    tape.release(memory);
  }
}
