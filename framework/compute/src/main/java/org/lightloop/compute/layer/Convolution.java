package org.lightloop.compute.layer;

import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.kernel.Correlation;
import org.lightloop.compute.kernel.PaddedGrid;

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
    if (weights.size(2) % 2 == 0) {
      throw new IllegalArgumentException("a kernel's side must be odd, not " + weights.size(2));
    }
    Tape tape = input.tape();
    int batch = input.size(0);
    int inputs = input.size(1);
    int outputs = weights.size(0);
    PaddedGrid grid = new PaddedGrid(Planes.sizeOf(input), weights.size(2) / 2);
    Tensor output =
        tape.result(new int[] {batch, outputs, input.size(2), input.size(3)}, input, weights);
    Tensor padded = tape.empty(Cores.parts(batch), grid.length(inputs));
    Tensor sums = tape.empty(Cores.parts(batch), grid.length(outputs));
    Correlation forward = new Correlation(grid, inputs, outputs);
    Floats packed = tape.empty(forward.packedLength()).floats();
    forward.pack(weights.floats(), packed);
    Cores.forEachInPart(
        batch,
        (n, part) -> {
          grid.pad(input.sample(n), padded.sample(part));
          forward.apply(padded.sample(part), packed, sums.sample(part));
          output.sample(n).clear();
          grid.addPixels(sums.sample(part), output.sample(n));
        });
    tape.onBackward(
        output,
        () -> {
          Correlation adjoint = new Correlation(grid, outputs, inputs);
          Floats flipped = tape.empty(adjoint.packedLength()).floats();
          Floats byInput = input.needsGradient() ? input.gradient() : null;
          if (byInput != null) {
            adjoint.packAdjoint(weights.floats(), flipped);
          }
          PartialSums byWeight = new PartialSums(tape, batch, weights.floats().length());
          Cores.forEachInPart(
              batch,
              (n, part) -> {
                grid.pad(output.gradient().part(n, batch), sums.sample(part));
                if (byInput != null) {
                  adjoint.apply(sums.sample(part), flipped, padded.sample(part));
                  grid.addPixels(padded.sample(part), byInput.part(n, batch));
                }
                if (weights.needsGradient()) {
                  grid.pad(input.sample(n), padded.sample(part));
                  forward.addWeightGradient(
                      padded.sample(part), sums.sample(part), byWeight.of(part));
                }
              });
          byWeight.addToGradient(weights);
        });
    return output;
  }
}
