package org.lightloop.model.spiking;

import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;

/**
 * Compares the experts' bits with each class's word. An expert answers one if more of its second
 * region fires than of its first, and a bit that the word leaves open is half right.
 */
record HammingDecoder(Codebook codebook) {
  /** The slope of a soft bit, tanh(slope x margin), which stands for the bit in training. */
  private static final double SLOPE = 2;

  /**
   * For each class, one minus the Hamming distance as a share of the word's length.
   *
   * @param shares of each expert's two regions, as [batch, 2 x experts]
   */
  Tensor agreement(Tensor shares) {
    int batch = shares.size(0);
    int experts = codebook.experts();
    Tape tape = shares.tape();
    Tensor agreement = tape.result(new int[] {batch, codebook.classes()}, shares);
    double[][] soft = new double[batch][experts];
    for (int n = 0; n < batch; n++) {
      Floats regions = shares.sample(n);
      double[] bits = new double[experts];
      for (int expert = 0; expert < experts; expert++) {
        double margin = regions.get(2 * expert + 1) - regions.get(2 * expert);
        soft[n][expert] = StrictMath.tanh(SLOPE * margin);
        bits[expert] = tape.isTraining() ? soft[n][expert] : decided(soft[n][expert]);
      }
      agreement.sample(n).fill(label -> agreement(label, bits));
    }
    tape.onBackward(agreement, () -> carryBack(agreement.gradient(), soft, shares.gradient()));
    return agreement;
  }

  /** A trace of the soft bit parts words at the same distance. All traces are less than one bit. */
  private double decided(double soft) {
    double trace = 0.25 / codebook.experts();
    return (1 - trace) * Math.signum(soft) + trace * soft;
  }

  private double agreement(int label, double[] bits) {
    double sum = 0;
    for (int expert = 0; expert < bits.length; expert++) {
      sum += codebook.sign(label, expert) * bits[expert];
    }
    return (1 + sum / bits.length) / 2;
  }

  private void carryBack(Floats byAgreement, double[][] soft, Floats byShare) {
    int classes = codebook.classes();
    int experts = codebook.experts();
    for (int n = 0; n < soft.length; n++) {
      for (int expert = 0; expert < experts; expert++) {
        double byBit = 0;
        for (int label = 0; label < classes; label++) {
          byBit += codebook.sign(label, expert) * byAgreement.get(n * classes + label);
        }
        double bit = soft[n][expert];
        float byMargin = (float) (byBit / (2 * experts) * SLOPE * (1 - bit * bit));
        byShare.add(2 * (n * experts + expert), -byMargin);
        byShare.add(2 * (n * experts + expert) + 1, byMargin);
      }
    }
  }
}
