package org.lightloop.model.encoder;

import java.util.List;
import java.util.stream.IntStream;
import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Elements;

/** Joins and parts the samples of a batch, each taken as flat. */
final class Columns {
  private Columns() {}

  /** Only {@code right} gets a gradient. */
  static Tensor join(Tensor left, Tensor right) {
    int batch = left.size(0);
    int before = left.sample(0).length();
    int after = right.sample(0).length();
    Tensor joined = right.tape().result(new int[] {batch, before + after}, right);
    for (int n = 0; n < batch; n++) {
      joined.sample(n).slice(0, before).copyFrom(left.sample(n));
      joined.sample(n).slice(before, after).copyFrom(right.sample(n));
    }
    right
        .tape()
        .onBackward(
            joined,
            () -> {
              for (int n = 0; n < batch; n++) {
                Elements.addScaled(
                    tail(joined.gradient().part(n, batch), after),
                    1,
                    right.gradient().part(n, batch));
              }
            });
    return joined;
  }

  /** The last values of each sample, as many as fill {@code shape}. */
  static Tensor last(Tensor joined, int... shape) {
    int batch = shape[0];
    Tensor part = joined.tape().result(shape, joined);
    int count = part.sample(0).length();
    for (int n = 0; n < batch; n++) {
      part.sample(n).copyFrom(tail(joined.sample(n), count));
    }
    joined
        .tape()
        .onBackward(
            part,
            () -> {
              for (int n = 0; n < batch; n++) {
                Elements.addScaled(
                    part.gradient().part(n, batch),
                    1,
                    tail(joined.gradient().part(n, batch), count));
              }
            });
    return part;
  }

  /** Each sample without its last {@code dropped} values. */
  static List<float[]> rows(Tensor joined, int dropped) {
    int count = joined.sample(0).length() - dropped;
    return IntStream.range(0, joined.size(0))
        .mapToObj(n -> joined.sample(n).slice(0, count).toArray())
        .toList();
  }

  private static Floats tail(Floats values, int count) {
    return values.slice(values.length() - count, count);
  }
}
