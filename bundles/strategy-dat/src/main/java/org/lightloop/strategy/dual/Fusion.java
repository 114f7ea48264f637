package org.lightloop.strategy.dual;

/** Where measured values replace predicted ones, with the gradient passed straight through. */
public enum Fusion {
  /** After the last optical stage only. */
  OUTPUT,
  /** After every optical stage. */
  DEEP
}
