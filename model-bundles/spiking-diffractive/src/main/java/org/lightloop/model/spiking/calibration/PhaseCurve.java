package org.lightloop.model.spiking.calibration;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.lightloop.compute.statistics.LeastSquares;
import org.lightloop.model.spiking.bench.Frames;

/** An SLM's phase, in turns from that of grey level 0, at each grey level from 0 up. */
record PhaseCurve(double[] turns) {
  private static final int SLOPE_TERMS = 4;

  /** A curve, and the intensities that it explains. */
  record Fit(PhaseCurve curve, double[] fitted, double relativeError) {}

  /**
   * Fits the light in one order of a grating of grey 0 and grey g, which is a + b sin²(φ(g) / 2).
   * The slope of φ is the exponential of a cubic, so the phase never turns back.
   */
  static Fit fit(double[] greys, double[] intensities) {
    double low = Arrays.stream(intensities).min().orElseThrow();
    double swing = Arrays.stream(intensities).max().orElseThrow() - low;
    double[] shares = Arrays.stream(intensities).map(each -> (each - low) / swing).toArray();
    UnaryOperator<double[]> residuals =
        terms -> {
          double[] errors = light(terms, greys);
          Arrays.setAll(errors, i -> errors[i] - shares[i]);
          return errors;
        };
    List<LeastSquares.Fit> fits = new ArrayList<>();
    for (double turns : new double[] {0.8, 1.1, 1.5, 2, 2.6, 3.3}) {
      for (double bend : new double[] {-0.7, 0, 0.7}) {
        double[] start = {StrictMath.log(turns), bend, 0, 0, shares[0], shares[0] < 0.5 ? 1 : -1};
        fits.add(LeastSquares.minimise(residuals, start));
      }
    }
    LeastSquares.Fit best =
        Collections.min(fits, Comparator.comparingDouble(LeastSquares.Fit::rmse));
    double[] fitted =
        Arrays.stream(light(best.terms(), greys)).map(each -> low + swing * each).toArray();
    int measured = (int) greys[greys.length - 1] + 1;
    return new Fit(
        new PhaseCurve(Arrays.copyOf(integral(best.terms()), measured)), fitted, best.rmse());
  }

  private static double[] light(double[] terms, double[] greys) {
    double[] turns = integral(terms);
    return Arrays.stream(greys)
        .map(grey -> StrictMath.sin(Math.PI * turns[(int) grey]))
        .map(sine -> terms[SLOPE_TERMS] + terms[SLOPE_TERMS + 1] * sine * sine)
        .toArray();
  }

  private static double[] integral(double[] terms) {
    double[] turns = new double[Frames.LEVELS];
    for (int grey = 1; grey < turns.length; grey++) {
      double x = (2.0 * grey - 1) / Frames.LEVELS - 1;
      double logSlope = terms[0] + x * (terms[1] + x * (terms[2] + x * terms[3]));
      turns[grey] = turns[grey - 1] + StrictMath.exp(logSlope) / Frames.LEVELS;
    }
    return turns;
  }

  /** Joins measured phases by straight lines, and levels out any dip that noise has made. */
  static PhaseCurve through(double[] greys, double[] measured) {
    double[] turns = new double[(int) greys[greys.length - 1] + 1];
    for (int grey = 1, above = 1; grey < turns.length; grey++) {
      while (greys[above] < grey) {
        above++;
      }
      double share = (grey - greys[above - 1]) / (greys[above] - greys[above - 1]);
      double phase = measured[above - 1] + share * (measured[above] - measured[above - 1]);
      turns[grey] = Math.max(turns[grey - 1], phase - measured[0]);
    }
    return new PhaseCurve(turns);
  }

  double range() {
    return turns[turns.length - 1];
  }

  /** For each 256th of a turn, the grey level of the first turn that comes nearest to it. */
  int[] lookUp() {
    return IntStream.range(0, Frames.LEVELS)
        .map(
            level -> {
              double wanted = (double) level / Frames.LEVELS;
              int best = 0;
              for (int grey = 1; grey < turns.length && turns[grey - 1] < 1; grey++) {
                best = miss(grey, wanted) < miss(best, wanted) ? grey : best;
              }
              return best;
            })
        .toArray();
  }

  private double miss(int grey, double wanted) {
    return Math.abs(Math.IEEEremainder(turns[grey] - wanted, 1));
  }
}
