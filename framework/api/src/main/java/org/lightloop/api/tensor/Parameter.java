package org.lightloop.api.tensor;

import org.lightloop.api.data.Floats;

/**
 * A trainable array in the run's state.
 *
 * @param rate multiplies the optimiser's learning rate
 * @param min the optimiser keeps every value at or above this
 * @param max the optimiser keeps every value at or below this
 */
public record Parameter(String name, NativeArray value, double rate, double min, double max) {
  public Parameter withRate(double factor) {
    return new Parameter(name, value, factor, min, max);
  }

  public Parameter within(double least, double greatest) {
    return new Parameter(name, value, rate, least, greatest);
  }

  public Floats floats() {
    return value.floats();
  }
}
