package org.lightloop.model.encoder;

import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.kernel.Elements;

/** The encoders' nonlinear layers. */
final class Activations {
  private Activations() {}

  static Tensor sigmoid(Tensor input) {
    Tensor output = input.tape().result(input.shape(), input);
    Floats y = output.floats();
    Elements.affine(input.floats(), -1, 0, y);
    Elements.exp(y, y);
    y.fill(at -> 1 / (1 + y.get(at)));
    input
        .tape()
        .onBackward(
            output,
            () -> {
              Floats slope = input.tape().empty(input.shape()).floats();
              Elements.affine(y, -1, 1, slope);
              Elements.multiply(slope, y, slope);
              chain(output, slope, input);
            });
    return output;
  }

  /** Passes a pointwise layer's gradient back, given its {@code slope}, which is overwritten. */
  static void chain(Tensor output, Floats slope, Tensor input) {
    Elements.multiply(slope, output.gradient(), slope);
    Elements.addScaled(slope, 1, input.gradient());
  }

  /** The greatest of each 2 x 2 cell of [batch, channels, side, side]. */
  static Tensor maxPool(Tensor input) {
    int side = input.size(2);
    int half = Math.ceilDiv(side, 2);
    Tensor output =
        input.tape().result(new int[] {input.size(0), input.size(1), half, half}, input);
    Floats x = input.floats();
    Floats y = output.floats();
    int[] winners = new int[y.length()];
    Cores.forEach(
        input.size(0) * input.size(1) * half,
        line -> {
          int row = 2 * (line % half);
          int upper = (line / half * side + row) * side;
          int lower = row + 1 < side ? upper + side : upper;
          for (int column = 0; column < side; column += 2) {
            int next = Math.min(column + 1, side - 1);
            int winner =
                greater(
                    x,
                    greater(x, upper + column, upper + next),
                    greater(x, lower + column, lower + next));
            winners[line * half + column / 2] = winner;
            y.set(line * half + column / 2, x.get(winner));
          }
        });
    input
        .tape()
        .onBackward(
            output,
            () -> {
              Floats from = output.gradient();
              Floats to = input.gradient();
              for (int at = 0; at < winners.length; at++) {
                to.add(winners[at], from.get(at));
              }
            });
    return output;
  }

  private static int greater(Floats values, int first, int second) {
    return values.get(second) > values.get(first) ? second : first;
  }
}
