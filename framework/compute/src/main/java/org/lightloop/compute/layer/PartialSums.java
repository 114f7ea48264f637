package org.lightloop.compute.layer;

import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.kernel.Elements;

/** One accumulator for each part of a loop over a batch, added up in a fixed order. */
public final class PartialSums {
  private final Tensor sums;

  /** Zeros for a {@link Cores#split} of {@code batch} samples. */
  public PartialSums(Tape tape, int batch, int length) {
    sums = tape.empty(Cores.parts(batch), length);
    sums.floats().clear();
  }

  public Floats of(int part) {
    return sums.sample(part);
  }

  /** The sum of all parts. Call it once. */
  public Floats total() {
    for (int part = 1; part < sums.size(0); part++) {
      Elements.addScaled(of(part), 1, of(0));
    }
    return of(0);
  }

  /** Adds {@link #total} to the gradient of {@code tensor}, if it needs one, and frees the sums. */
  public void addToGradient(Tensor tensor) {
    if (tensor.needsGradient()) {
      Elements.addScaled(total(), 1, tensor.gradient());
    }
    sums.tape().release(sums);
  }
}
