package org.lightloop.compute.mesh;

import org.lightloop.api.model.ResponseTable;

/**
 * A flawless, lossless W = B Sigma P. An attenuator is a Mach-Zehnder interferometer with a heater
 * on one arm, and passes the field (1 + exp(i phase)) / 2.
 *
 * <p>Controls from 0 to 1 span the half fringe about the dark point. There the field changes sign,
 * so all elements of a block have the same range; near the bright point the diagonal dominates.
 */
public record IdealChip(ButterflyMesh output, ButterflyMesh input) {
  /** The paper's chip: 4 by 4, with Hadamard meshes. */
  public static final IdealChip STANDARD =
      new IdealChip(
          new ButterflyMesh(ButterflyMesh.Transform.HADAMARD, 4),
          new ButterflyMesh(ButterflyMesh.Transform.HADAMARD, 4));

  /** The phase that a control's whole range covers. */
  public static final double SPAN = Math.PI;

  /** The phase that a control stands for. */
  public static double phase(double control) {
    return Math.PI + (control - 0.5) * SPAN;
  }

  public int size() {
    return input.size();
  }

  public ResponseTable table(int levels) {
    return ResponseTable.of(size(), levels, this::responses);
  }

  /** For [settings, size] controls, the power matrices [settings, size, size]. */
  public float[] responses(float[] settings) {
    int size = size();
    Complex[][] b = output.matrix(ButterflyMesh.Parts.IDEAL);
    Complex[][] p = input.matrix(ButterflyMesh.Parts.IDEAL);
    float[] responses = new float[settings.length * size];
    Complex[] sigma = new Complex[size];
    for (int at = 0; at < settings.length; at += size) {
      for (int mode = 0; mode < size; mode++) {
        sigma[mode] = Complex.polar(1, phase(settings[at + mode])).plus(Complex.ONE).times(0.5);
      }
      ButterflyMesh.powers(b, sigma, p, responses, at * size);
    }
    return responses;
  }
}
