package org.lightloop.compute.layer;

import java.util.function.Consumer;
import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Elements;

/** Lets a kernel that overwrites its target add to a gradient. */
final class Gradients {
  private Gradients() {}

  /** Adds what {@code kernel} writes. The first to arrive is written in place, with no clearing. */
  static void add(Tensor tensor, Consumer<Floats> kernel) {
    if (!tensor.needsGradient()) {
      return;
    }
    if (!tensor.hasGradient()) {
      kernel.accept(tensor.firstGradient());
      return;
    }
    Tensor addend = tensor.tape().empty(tensor.shape());
    kernel.accept(addend.floats());
    Elements.addScaled(addend.floats(), 1, tensor.gradient());
    tensor.tape().release(addend);
  }
}
