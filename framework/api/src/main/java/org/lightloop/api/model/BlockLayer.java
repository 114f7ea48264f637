package org.lightloop.api.model;

import org.lightloop.api.tensor.Tensor;
import org.osgi.annotation.versioning.ConsumerType;

/** A linear stage whose matrix is cut into square blocks, each set by a few controls. */
@ConsumerType
public interface BlockLayer {
  /** The unit that computes the blocks. Stages on one rig give equal ones. */
  BlockUnit unit();

  /**
   * The stage's output if its unit responds as {@code table} says, with the controls rounded to the
   * table's levels. Differentiable in the input, and in the controls if the table has slopes.
   *
   * @param noise sigma of the noise that is added to each control, as a share of its range
   */
  Tensor compute(Tensor input, ResponseTable table, double noise);
}
