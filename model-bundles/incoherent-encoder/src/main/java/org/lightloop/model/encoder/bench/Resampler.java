package org.lightloop.model.encoder.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.Size;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.kernel.MatrixProduct;

/** Resizes and blurs pictures, as a matrix on the rows and one on the columns. */
public final class Resampler {
  private final Size from;
  private final int side;
  private final Floats down;
  private final Floats along;

  /**
   * To a square picture. A uniform picture stays uniform.
   *
   * @param blur a Gaussian's sigma, in pixels of the result
   */
  public Resampler(Size from, int side, double blur) {
    this.from = from;
    this.side = side;
    float[] rows = weights(from.height(), side, blur);
    float[] columns = weights(from.width(), side, blur);
    down = Floats.of(rows);
    along = Floats.allocate(columns.length);
    along.fill(at -> columns[at % side * from.width() + at / side]);
  }

  /** {@code to} by {@code from}: linear interpolation, widened when shrinking, then the blur. */
  private static float[] weights(int from, int to, double blur) {
    double step = (double) from / to;
    double sigma = Math.max(blur, 0.01);
    double[][] tents = new double[to][];
    for (int near = 0; near < to; near++) {
      double centre = (near + 0.5) * step - 0.5;
      tents[near] =
          normalised(from, k -> Math.max(0, 1 - Math.abs(k - centre) / Math.max(1, step)));
    }
    float[] weights = new float[to * from];
    for (int line = 0; line < to; line++) {
      int middle = line;
      double[] bell = normalised(to, k -> StrictMath.exp(-Math.pow((k - middle) / sigma, 2) / 2));
      for (int near = 0; near < to; near++) {
        if (bell[near] > 1e-6) {
          for (int k = 0; k < from; k++) {
            weights[line * from + k] += (float) (bell[near] * tents[near][k]);
          }
        }
      }
    }
    return weights;
  }

  private static double[] normalised(int length, IntToDoubleFunction shape) {
    double[] values = IntStream.range(0, length).mapToDouble(shape).toArray();
    double total = Arrays.stream(values).sum();
    return Arrays.stream(values).map(value -> value / total).toArray();
  }

  /** Gives batch by side squared, without a gradient. */
  public Tensor apply(Tensor pictures) {
    int batch = pictures.size(0);
    Tensor result = pictures.tape().empty(batch, side * side);
    Floats halfway = pictures.tape().empty(batch, from.height() * side).floats();
    Cores.forEach(batch, n -> apply(pictures.sample(n), halfway.part(n, batch), result.sample(n)));
    return result;
  }

  public List<float[]> apply(List<float[]> pictures) {
    Floats source = Floats.allocate(from.pixels());
    Floats halfway = Floats.allocate(from.height() * side);
    Floats result = Floats.allocate(side * side);
    List<float[]> results = new ArrayList<>();
    for (float[] picture : pictures) {
      source.copyFrom(picture);
      apply(source, halfway, result);
      results.add(result.toArray());
    }
    return results;
  }

  private void apply(Floats picture, Floats halfway, Floats result) {
    halfway.clear();
    result.clear();
    new MatrixProduct(from.height(), from.width(), side).add(picture, along, halfway);
    new MatrixProduct(side, from.height(), side).add(down, halfway, result);
  }
}
