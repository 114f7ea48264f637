package org.lightloop.runtime.engine;

import java.util.Locale;

/** The three ways in which a run is scored. */
public enum Variant {
  /** The pre-trained twin. */
  IDEAL,
  /** The pre-trained parameters on the bench. */
  DIRECT,
  /** The bench after the strategy. */
  ADAPTED;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
