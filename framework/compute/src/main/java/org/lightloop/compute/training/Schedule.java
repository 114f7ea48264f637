package org.lightloop.compute.training;

/** How the learning rate changes over a phase. */
public enum Schedule {
  CONSTANT,
  /** Half a cosine, from the full rate to zero. */
  COSINE,
  /** Halved after 40% and 80%: every two of the spiking paper's five BAT epochs. */
  HALVING,
  /** Up from 1/25 of the rate over the first 30%, then down to zero, both by cosines. */
  ONE_CYCLE;

  /** The share of the full rate at {@code progress}, which runs from 0 to 1. */
  public double factor(double progress) {
    return switch (this) {
      case CONSTANT -> 1;
      case COSINE -> falling(progress);
      case HALVING -> Math.scalb(1.0, -(int) (progress / 0.4));
      case ONE_CYCLE ->
          progress < 0.3 ? 1 - 0.96 * falling(progress / 0.3) : falling((progress - 0.3) / 0.7);
    };
  }

  private static double falling(double progress) {
    return (1 + StrictMath.cos(Math.PI * progress)) / 2;
  }
}
