package org.lightloop.datasets;

import org.lightloop.api.model.Network;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.layer.Losses;

/** What a classifier's training minimises. */
public enum ClassLoss {
  CROSS_ENTROPY,
  MSE;

  /** The batch's mean loss. Adds its gradient if the output needs one. */
  public double of(Network network, Tensor output, int[] truths) {
    return switch (this) {
      case CROSS_ENTROPY -> Losses.crossEntropy(network.logits(output), truths);
      case MSE -> Losses.meanSquaredError(output, truths);
    };
  }
}
