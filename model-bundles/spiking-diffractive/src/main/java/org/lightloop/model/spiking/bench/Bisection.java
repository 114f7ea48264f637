package org.lightloop.model.spiking.bench;

import java.util.function.DoublePredicate;

/** The range that is left of a search for the point at which a test stops holding. */
public record Bisection(double low, double high) {
  /** Halves the range {@code steps} times. The test holds below the point. */
  public Bisection narrowed(int steps, DoublePredicate isBelow) {
    Bisection range = this;
    for (int step = 0; step < steps; step++) {
      double middle = range.middle();
      range =
          isBelow.test(middle)
              ? new Bisection(middle, range.high)
              : new Bisection(range.low, middle);
    }
    return range;
  }

  public double middle() {
    return (low + high) / 2;
  }
}
