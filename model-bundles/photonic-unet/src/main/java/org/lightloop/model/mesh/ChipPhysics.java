package org.lightloop.model.mesh;

import java.util.Arrays;
import java.util.Collections;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.compute.mesh.ButterflyMesh;
import org.lightloop.compute.mesh.Complex;
import org.lightloop.compute.mesh.IdealChip;
import org.lightloop.compute.statistics.LeastSquares;

/**
 * The chip as |B Sigma P|^2 with free complex meshes, and attenuators that pass (leak + exp(i
 * phase)) / 2 at the calibrated phases. It has no term for dispersion or for heat in the meshes.
 */
record ChipPhysics(IdealChip design, VoltageMap map) {
  /** Far more equations than terms, and few enough for a fit to take about a second. */
  private static final int MOST_RESPONSES = 8192;

  /** B, P and the leaks, as real and imaginary parts. */
  int terms() {
    return 2 * design.size() * (2 * design.size() + 1);
  }

  float[] fit(float[] settings, float[] responses) {
    int size = design.size();
    int used = Math.min(responses.length, MOST_RESPONSES);
    Complex[][] arms = arms(Arrays.copyOf(settings, used / size));
    double[] start =
        Stream.of(
                design.output().matrix(ButterflyMesh.Parts.IDEAL),
                design.input().matrix(ButterflyMesh.Parts.IDEAL),
                new Complex[][] {Collections.nCopies(size, Complex.ONE).toArray(Complex[]::new)})
            .flatMap(Stream::of)
            .flatMap(Stream::of)
            .flatMapToDouble(each -> Arrays.stream(new double[] {each.re(), each.im()}))
            .toArray();
    return Numbers.floats(
        LeastSquares.minimise(
                terms -> {
                  double[] errors = responses(terms, arms);
                  Arrays.setAll(errors, i -> errors[i] - responses[i]);
                  return errors;
                },
                start)
            .terms());
  }

  float[] predict(float[] terms, float[] settings) {
    return Numbers.floats(
        responses(
            IntStream.range(0, terms.length).mapToDouble(i -> terms[i]).toArray(), arms(settings)));
  }

  /** The field in each attenuator's heated arm, for each setting. */
  private Complex[][] arms(float[] settings) {
    Complex[][] arms = new Complex[settings.length / design.size()][design.size()];
    for (int row = 0; row < arms.length; row++) {
      double[] volts = map.volts(settings, row * design.size());
      Arrays.setAll(arms[row], m -> Complex.polar(1, map.heaters().phase(m, volts)));
    }
    return arms;
  }

  private double[] responses(double[] terms, Complex[][] arms) {
    int size = design.size();
    Complex[][] rows = new Complex[2 * size + 1][size];
    for (int i = 0; i < terms.length / 2; i++) {
      rows[i / size][i % size] = new Complex(terms[2 * i], terms[2 * i + 1]);
    }
    Complex[][] p = Arrays.copyOfRange(rows, size, 2 * size);
    Complex[] sigma = new Complex[size];
    double[] responses = new double[arms.length * size * size];
    int at = 0;
    for (Complex[] arm : arms) {
      Arrays.setAll(sigma, m -> arm[m].plus(rows[2 * size][m]).times(0.5));
      for (int entry = 0; entry < size * size; entry++) {
        responses[at++] = ButterflyMesh.power(rows[entry / size], sigma, p, entry % size);
      }
    }
    return responses;
  }
}
