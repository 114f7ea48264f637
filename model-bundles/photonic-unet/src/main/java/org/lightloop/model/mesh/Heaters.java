package org.lightloop.model.mesh;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.data.DataArray;

/**
 * The fitted attenuators. Attenuator m has the phase phi0[m] + sum over n of coupling[m][n] V[n]^2,
 * and the total power is mean + sum over m of swing[m] cos(phase[m]).
 *
 * @param terms the coupling row by row, then phi0, the swings in watts and the mean in watts
 */
record Heaters(int size, double[] terms) {
  /** The mean of the paper's Table 2, in rad/V^2. */
  static final double NOMINAL_ALPHA = 1.8885;

  private static final int SWEEPS_TO_SOLVE = 20;

  /** A chip without crosstalk. */
  static Heaters apart(double[] alpha, double[] phi0, double[] swing, double mean) {
    int size = alpha.length;
    double[] terms = new double[size * size + 2 * size + 1];
    for (int m = 0; m < size; m++) {
      terms[m * size + m] = alpha[m];
      terms[size * size + m] = phi0[m];
      terms[size * size + size + m] = swing[m];
    }
    terms[terms.length - 1] = mean;
    return new Heaters(size, terms);
  }

  /** The chip as it was designed, with 1 W at each input. */
  static Heaters ideal(int size) {
    return apart(all(size, NOMINAL_ALPHA), all(size, 0), all(size, 0.5), size / 2.0);
  }

  static Heaters from(Calibration calibration) {
    double[] coupling = Numbers.of(calibration, "coupling");
    double[] phi0 = Numbers.of(calibration, "phi0");
    return new Heaters(
        phi0.length,
        Stream.of(coupling, phi0, Numbers.of(calibration, "power"))
            .flatMapToDouble(Arrays::stream)
            .toArray());
  }

  Map<String, DataArray> arrays() {
    int square = size * size;
    return Map.of(
        "coupling", Numbers.array(Arrays.copyOf(terms, square), size, size),
        "phi0", Numbers.array(Arrays.copyOfRange(terms, square, square + size), size),
        "power", Numbers.array(Arrays.copyOfRange(terms, square + size, terms.length), size + 1));
  }

  double alpha(int m) {
    return coupling(m, m);
  }

  double coupling(int m, int heater) {
    return terms[m * size + heater];
  }

  double phi0(int m) {
    return terms[size * size + m];
  }

  /** The watts that reach the detectors from one input when every attenuator is open. */
  double throughput() {
    return 2 * IntStream.range(0, size).mapToDouble(this::swing).average().orElseThrow();
  }

  /** The same chip after each phi0 has moved by the first {@code size} of {@code drift}. */
  Heaters drifted(double[] drift) {
    double[] moved = terms.clone();
    for (int m = 0; m < size; m++) {
      moved[size * size + m] += drift[m];
    }
    return new Heaters(size, moved);
  }

  double phase(int m, double[] volts) {
    double phase = phi0(m);
    for (int heater = 0; heater < size; heater++) {
      phase += coupling(m, heater) * volts[heater] * volts[heater];
    }
    return phase;
  }

  double totalPower(double[] volts) {
    double power = terms[terms.length - 1];
    for (int m = 0; m < size; m++) {
      power += swing(m) * StrictMath.cos(phase(m, volts));
    }
    return power;
  }

  /** The squared voltages that give these phases, by Gauss-Seidel sweeps. */
  double[] squaresFor(double[] phases) {
    double[] squares = new double[size];
    for (int step = 0; step < SWEEPS_TO_SOLVE * size; step++) {
      int m = step % size;
      double missing = phases[m] - phi0(m);
      for (int heater = 0; heater < size; heater++) {
        missing -= coupling(m, heater) * squares[heater];
      }
      squares[m] += missing / alpha(m);
    }
    return squares;
  }

  private double swing(int m) {
    return terms[size * size + size + m];
  }

  static double[] all(int size, double value) {
    double[] values = new double[size];
    Arrays.fill(values, value);
    return values;
  }
}
