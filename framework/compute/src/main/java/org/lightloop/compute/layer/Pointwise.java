package org.lightloop.compute.layer;

import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.kernel.Elements;

/** Layers that treat each element alone. */
public final class Pointwise {
  private Pointwise() {}

  public static Tensor relu(Tensor input) {
    int batch = input.size(0);
    Tensor output = input.tape().result(input.shape(), input);
    Cores.forEach(batch, n -> Elements.rectify(input.sample(n), output.sample(n)));
    input
        .tape()
        .onBackward(
            output,
            () -> {
              Floats upstream = input.gradient();
              Cores.forEach(
                  batch,
                  n ->
                      Elements.addWherePositive(
                          output.gradient().part(n, batch),
                          output.sample(n),
                          upstream.part(n, batch)));
            });
    return output;
  }

  public static Tensor sigmoid(Tensor input) {
    Tape tape = input.tape();
    Tensor output = tape.result(input.shape(), input);
    Elements.sigmoid(input.floats(), output.floats());
    tape.onBackward(
        output,
        () -> {
          Floats slope = tape.empty(input.shape()).floats();
          Elements.affine(output.floats(), -1, 1, slope);
          Elements.multiply(slope, output.floats(), slope);
          Elements.multiply(slope, output.gradient(), slope);
          Elements.addScaled(slope, 1, input.gradient());
        });
    return output;
  }

  public static Tensor scale(Tensor input, float factor) {
    Tensor output = input.tape().result(input.shape(), input);
    Elements.affine(input.floats(), factor, 0, output.floats());
    input
        .tape()
        .onBackward(output, () -> Elements.addScaled(output.gradient(), factor, input.gradient()));
    return output;
  }

  /**
   * The measured values, with the gradient passed straight through to the prediction. This is how a
   * measurement joins a backward pass.
   */
  public static Tensor fuse(Tensor predicted, Tensor measured) {
    Tensor output = predicted.tape().result(predicted.shape(), predicted);
    output.floats().copyFrom(measured.floats());
    predicted
        .tape()
        .onBackward(output, () -> Elements.addScaled(output.gradient(), 1, predicted.gradient()));
    return output;
  }
}
