package org.lightloop.strategy.dpe;

/** Where a training step takes the blocks' values from. Gradients are always the emulator's. */
public enum Mode {
  /** The emulator, with noise on the controls. */
  DIFFERENTIABLE,
  /** The measured table alone. */
  LOOKUP
}
