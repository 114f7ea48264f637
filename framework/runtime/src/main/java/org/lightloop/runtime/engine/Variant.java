package org.lightloop.runtime.engine;

import java.util.Locale;
import org.lightloop.api.model.Network;

/** The ways in which a run is scored. */
public enum Variant {
  /** The same graph in plain electronics, for networks that have one. */
  ELECTRONIC,
  /** The pre-trained twin. */
  IDEAL,
  /** The pre-trained parameters on the bench. */
  DIRECT,
  /** The bench after the strategy. */
  ADAPTED;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The network that this variant scores, given the run's own. */
  public Network of(Network network) {
    return this == ELECTRONIC ? network.electronic().orElseThrow() : network;
  }
}
