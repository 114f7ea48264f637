package org.lightloop.compute.layer;

import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.kernel.MatrixProduct;

/**
 * A fully connected layer: y = x W^T + b. Each sample is taken as flat, whatever its shape.
 *
 * @param weights outputs by inputs
 */
public record Dense(Parameter weights, Parameter bias) {
  private static final int WIDE = 512;

  /**
   * The layer whose parameters are {@code weights} and {@code bias} in {@code scope}. New ones are
   * drawn uniformly within 1 / sqrt(inputs) of zero.
   */
  public static Dense in(RunState scope, int inputs, int outputs, RandomGenerator random) {
    double bound = 1 / Math.sqrt(inputs);
    Consumer<Floats> uniform = values -> values.fill(_ -> random.nextDouble(-bound, bound));
    return new Dense(
        scope.parameter("weights", new int[] {outputs, inputs}, uniform),
        scope.parameter("bias", new int[] {outputs}, uniform));
  }

  public List<Parameter> parameters() {
    return List.of(weights, bias);
  }

  /** Gives batch by outputs. */
  public Tensor apply(Tensor input) {
    Tape tape = input.tape();
    Tensor matrix = tape.use(weights);
    Tensor offsets = tape.use(bias);
    int batch = input.size(0);
    int outputs = matrix.size(0);
    Tensor output = tape.result(new int[] {batch, outputs}, input, matrix, offsets);
    for (int sample = 0; sample < batch; sample++) {
      output.sample(sample).copyFrom(offsets.floats());
    }
    addProduct(input, matrix, output);
    tape.onBackward(
        output,
        () -> {
          carryBack(input, matrix, output);
          if (offsets.needsGradient()) {
            Tensor ones = tape.empty(batch);
            ones.floats().fill(_ -> 1);
            new MatrixProduct(1, batch, outputs)
                .add(ones.floats(), output.gradient(), offsets.gradient());
          }
        });
    return output;
  }

  /** The layer without a bias, for a {@code matrix} of outputs by inputs on the input's tape. */
  public static Tensor multiply(Tensor input, Tensor matrix) {
    Tensor output = input.tape().result(new int[] {input.size(0), matrix.size(0)}, input, matrix);
    output.floats().clear();
    addProduct(input, matrix, output);
    input.tape().onBackward(output, () -> carryBack(input, matrix, output));
    return output;
  }

  private static void addProduct(Tensor input, Tensor matrix, Tensor output) {
    new MatrixProduct(input.size(0), matrix.sample(0).length(), matrix.size(0))
        .addWithRightTransposed(input.floats(), matrix.floats(), output.floats());
  }

  private static void carryBack(Tensor input, Tensor matrix, Tensor output) {
    int batch = input.size(0);
    int outputs = matrix.size(0);
    int inputs = matrix.sample(0).length();
    if (matrix.needsGradient() && batch >= 2 * Cores.COUNT * outputs && inputs >= WIDE) {
      // Each core reads the samples that it took forward: they are more to move than the sums.
      PartialSums sums = new PartialSums(input.tape(), batch, outputs * inputs);
      Cores.split(
          batch,
          (from, to, part) ->
              new MatrixProduct(outputs, to - from, inputs)
                  .addWithLeftTransposed(
                      output.gradient().slice(from * outputs, (to - from) * outputs),
                      input.floats().slice(from * inputs, (to - from) * inputs),
                      sums.of(part)));
      sums.addToGradient(matrix);
    } else if (matrix.needsGradient()) {
      new MatrixProduct(outputs, batch, inputs)
          .addWithLeftTransposed(output.gradient(), input.floats(), matrix.gradient());
    }
    if (input.needsGradient()) {
      new MatrixProduct(batch, outputs, inputs)
          .add(output.gradient(), matrix.floats(), input.gradient());
    }
  }
}
