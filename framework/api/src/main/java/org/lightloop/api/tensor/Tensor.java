package org.lightloop.api.tensor;

import org.jspecify.annotations.Nullable;
import org.lightloop.api.data.Floats;
import org.nd4j.linalg.api.ndarray.INDArray;

/** An array on a {@link Tape}, valid until that tape is closed. A batch is its first axis. */
public final class Tensor {
  private final Tape tape;
  private final NativeArray value;
  private final boolean needsGradient;
  private @Nullable NativeArray gradient;

  Tensor(Tape tape, NativeArray value, boolean needsGradient) {
    this.tape = tape;
    this.value = value;
    this.needsGradient = needsGradient;
  }

  public Tape tape() {
    return tape;
  }

  public int[] shape() {
    return value.shape();
  }

  public int size(int axis) {
    return shape()[axis];
  }

  public INDArray array() {
    return value.array();
  }

  public Floats floats() {
    return value.floats();
  }

  /** The values at one index of the first axis. */
  public Floats sample(int index) {
    return floats().part(index, size(0));
  }

  /** Whether a parameter that the tape watches lies upstream. */
  public boolean needsGradient() {
    return needsGradient;
  }

  /** Whether any gradient has reached this tensor. */
  public boolean hasGradient() {
    return gradient != null;
  }

  /**
   * The gradient so far, which layers add to. Zeros on the first call, which is not thread-safe.
   */
  public Floats gradient() {
    return ownGradient().floats();
  }

  /**
   * The gradient with undefined content, for a layer that fills all of it and so saves the
   * clearing. Only while {@link #hasGradient} is false.
   */
  public Floats firstGradient() {
    if (gradient != null) {
      throw new IllegalStateException("this tensor has a gradient already");
    }
    gradient = tape.borrow(shape());
    return gradient.floats();
  }

  /**
   * Makes the values' memory the gradient's, for a layer that turns one into the other in place.
   * Only for a layer's result that has no gradient yet, and whose values nothing will read again.
   */
  public Floats gradientInPlace() {
    if (gradient != null || !tape.owns(value)) {
      throw new IllegalStateException("this tensor has a gradient already, or is shared");
    }
    gradient = value;
    return value.floats();
  }

  boolean holdsGradientInPlace() {
    return value.equals(gradient);
  }

  /** {@link #gradient} as an ND4J array. */
  public INDArray gradientArray() {
    return ownGradient().array();
  }

  private NativeArray ownGradient() {
    if (gradient == null) {
      gradient = tape.borrow(shape());
      gradient.floats().clear();
    }
    return gradient;
  }

  /** Lets the next layer up reuse the gradient's memory while it is still in cache. */
  void dropGradient() {
    if (gradient != null) {
      tape.giveBack(gradient);
      gradient.close();
      gradient = null;
    }
  }

  NativeArray value() {
    return value;
  }
}
