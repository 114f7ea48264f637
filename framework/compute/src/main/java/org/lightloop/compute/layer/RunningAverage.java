package org.lightloop.compute.layer;

import org.lightloop.api.data.Floats;
import org.lightloop.api.tensor.RunState;

/**
 * Averages batches' statistics with fading weights. The first batch replaces the starting values.
 */
final class RunningAverage {
  private static final float MOMENTUM = 0.03f;

  /** How much of the averages comes from data: it starts at 0 and tends to 1. */
  private final Floats seen;

  RunningAverage(RunState scope) {
    seen = scope.array("seen", 1).floats();
  }

  boolean isEmpty() {
    return seen.get(0) == 0;
  }

  /** Begins a batch, whose statistics {@link #include} then takes. */
  void advance() {
    seen.add(0, MOMENTUM * (1 - seen.get(0)));
  }

  void include(double[] statistics, Floats averages) {
    float share = MOMENTUM / seen.get(0);
    for (int at = 0; at < statistics.length; at++) {
      averages.add(at, (float) (share * (statistics[at] - averages.get(at))));
    }
  }
}
