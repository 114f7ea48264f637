package org.lightloop.model.mesh;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lightloop.compute.mesh.IdealChip;

/**
 * From controls to heater voltages. Each heater's V^2 is linear in its own control, and with all
 * controls at one half every attenuator is dark. The remaining crosstalk is left to the table.
 */
final class VoltageMap {
  /** The phase that is kept in hand above 0 V, so that drift can be corrected either way. */
  private static final double HEADROOM = 0.4;

  private final Heaters heaters;
  private final double[] darkPhases;
  private final double[] darkSquares;

  VoltageMap(Heaters heaters) {
    this(heaters, reachableDarkPhases(heaters));
  }

  private VoltageMap(Heaters heaters, double[] darkPhases) {
    this.heaters = heaters;
    this.darkPhases = darkPhases;
    darkSquares = heaters.squaresFor(darkPhases);
  }

  private static double[] reachableDarkPhases(Heaters heaters) {
    double[] phases = Heaters.all(heaters.size(), Math.PI);
    // A heater that moves up a fringe warms its neighbours, which may then have to follow.
    for (int step = 0; step < phases.length * phases.length; step++) {
      int m = step % phases.length;
      if (heaters.squaresFor(phases)[m] * heaters.alpha(m) < IdealChip.SPAN / 2 + HEADROOM) {
        phases[m] += Math.TAU;
      }
    }
    return phases;
  }

  Heaters heaters() {
    return heaters;
  }

  /** The map that gives the same phases as this one did before the chip drifted. */
  VoltageMap after(double[] drift) {
    return new VoltageMap(heaters.drifted(drift), darkPhases);
  }

  /** Whether the lowest level of every control is at or above 0 V. */
  boolean isReachable() {
    return IntStream.range(0, heaters.size()).allMatch(m -> square(m, 0) >= 0);
  }

  /** The voltages for the setting that begins at {@code from}. */
  double[] volts(float[] controls, int from) {
    double[] volts = new double[heaters.size()];
    Arrays.setAll(volts, m -> Math.sqrt(square(m, controls[from + m])));
    return volts;
  }

  private double square(int m, double control) {
    return darkSquares[m] + (control - 0.5) * IdealChip.SPAN / heaters.alpha(m);
  }
}
