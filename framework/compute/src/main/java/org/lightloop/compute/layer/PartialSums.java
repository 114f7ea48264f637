package org.lightloop.compute.layer;

import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.kernel.Elements;

/** One accumulator for each part of a loop over a batch, added up in a fixed order. */
public final class PartialSums {
  private static final int WORTH_SHARING = 1 << 15;

  private final Tensor sums;
  private final boolean[] begun;

  /** Zeros for a {@link Cores#split} of {@code batch} samples. */
  public PartialSums(Tape tape, int batch, int length) {
    sums = tape.empty(Cores.parts(batch), length);
    begun = new boolean[sums.size(0)];
  }

  /** Cleared at first use, so that it stays in the cache of the core that fills it. */
  public Floats of(int part) {
    if (!begun[part]) {
      begun[part] = true;
      sums.sample(part).clear();
    }
    return sums.sample(part);
  }

  /** The sum of all parts. Call it once. */
  public Floats total() {
    collect((_, _) -> {});
    return of(0);
  }

  /** Adds {@link #total} to the gradient of {@code tensor}, if it needs one, and frees the sums. */
  public void addToGradient(Tensor tensor) {
    Gradients.add(tensor, to -> collect((sum, from) -> to.slice(from, sum.length()).copyFrom(sum)));
    sums.tape().release(sums);
  }

  /** Passes on each stretch of the total, with its first index. */
  private void collect(ObjIntConsumer<Floats> taker) {
    List<Floats> parts = IntStream.range(0, begun.length).mapToObj(this::of).toList();
    Cores.splitIf(
        sums.size(1) >= WORTH_SHARING,
        sums.size(1),
        (from, to, _) -> {
          Floats sum = parts.getFirst().slice(from, to - from);
          for (Floats other : parts.subList(1, parts.size())) {
            Elements.addScaled(other.slice(from, to - from), 1, sum);
          }
          taker.accept(sum, from);
        });
  }
}
