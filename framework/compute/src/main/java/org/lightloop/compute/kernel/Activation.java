package org.lightloop.compute.kernel;

/** The function that follows a normalisation, in the same pass over memory. */
public enum Activation {
  NONE,
  RELU,
  /** x / (1 + exp(-x)). */
  SILU
}
