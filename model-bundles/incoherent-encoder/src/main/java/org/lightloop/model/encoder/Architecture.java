package org.lightloop.model.encoder;

/** The encoders that the paper compares. */
public enum Architecture {
  /** Two optical layers with the intensifier between them. */
  NONLINEAR,
  /** One optical layer. */
  LINEAR,
  /** The picture, averaged down to a few pixels. */
  DIRECT_IMAGING,
  /** The nonlinear encoder at a size that the paper only simulates. */
  WIDE_MLP,
  /** One optical convolution before the wide MLP; simulated. */
  CNN1,
  /** Three optical convolutions before the wide MLP; simulated. */
  CNN3,
  DIGITAL_LINEAR,
  DIGITAL_NONLINEAR;

  boolean runsOnBench() {
    return this == NONLINEAR || this == LINEAR || this == DIRECT_IMAGING;
  }

  boolean isScaledUp() {
    return this == WIDE_MLP || this == CNN1 || this == CNN3;
  }
}
