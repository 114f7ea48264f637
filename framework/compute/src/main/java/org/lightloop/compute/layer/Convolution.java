package org.lightloop.compute.layer;

import org.lightloop.api.data.Floats;
import org.lightloop.api.device.Size;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.kernel.Correlation;

/**
 * A 2D convolution layer with a square odd kernel, stride 1 and zero padding that keeps the size.
 */
public final class Convolution {
  private Convolution() {}

  /**
   * Correlates, as deep-learning libraries do.
   *
   * @param input [batch, inputs, height, width]
   * @param weights [outputs, inputs, kernel, kernel]
   */
  public static Tensor apply(Tensor input, Tensor weights) {
    int batch = input.size(0);
    int inputs = input.size(1);
    int outputs = weights.size(0);
    Size size = new Size(input.size(2), input.size(3));
    Correlation forward = new Correlation(inputs, outputs, size, weights.size(2));
    float[] packed = forward.pack(weights.floats());
    Tape tape = input.tape();
    Tensor output =
        tape.result(new int[] {batch, outputs, size.height(), size.width()}, input, weights);
    Cores.forEach(
        batch,
        n -> {
          output.sample(n).clear();
          forward.add(input.sample(n), packed, output.sample(n));
        });
    tape.onBackward(
        output,
        () -> {
          Floats gradient = output.gradient();
          if (input.needsGradient()) {
            Correlation adjoint = new Correlation(outputs, inputs, size, weights.size(2));
            float[] flipped = adjoint.packAdjoint(weights.floats());
            Floats upstream = input.gradient();
            Cores.forEach(
                batch, n -> adjoint.add(gradient.part(n, batch), flipped, upstream.part(n, batch)));
          }
          if (weights.needsGradient()) {
            PartialSums sums = new PartialSums(tape, batch, weights.floats().length());
            Cores.forEachInPart(
                batch,
                (n, part) ->
                    forward.addWeightGradient(
                        input.sample(n), gradient.part(n, batch), sums.of(part)));
            sums.addToGradient(weights);
          }
        });
    return output;
  }

  /**
   * A convolution of complex channels, each a real plane followed by an imaginary one.
   *
   * @param weights [outputs, inputs, 2, kernel, kernel]: real parts, then imaginary parts
   */
  public static Tensor applyComplex(Tensor input, Tensor weights) {
    int inputs = weights.size(1);
    int kernel = weights.size(3);
    int area = kernel * kernel;
    Tensor blocks =
        input.tape().result(new int[] {2 * weights.size(0), 2 * inputs, kernel, kernel}, weights);
    int length = blocks.floats().length();
    // a + ib acts on (re, im) as the block [[a, -b], [b, a]].
    int[] sources = new int[length];
    float[] signs = new float[length];
    for (int plane = 0; plane < length / area; plane++) {
      int row = plane / (2 * inputs);
      int column = plane % (2 * inputs);
      int source = ((row / 2 * inputs + column / 2) * 2 + (row + column) % 2) * area;
      for (int tap = 0; tap < area; tap++) {
        sources[plane * area + tap] = source + tap;
        signs[plane * area + tap] = row % 2 < column % 2 ? -1 : 1;
      }
    }
    blocks.floats().fill(i -> signs[i] * weights.floats().get(sources[i]));
    input
        .tape()
        .onBackward(
            blocks,
            () -> {
              for (int i = 0; i < length; i++) {
                weights.gradient().add(sources[i], signs[i] * blocks.gradient().get(i));
              }
            });
    return apply(input, blocks);
  }
}
