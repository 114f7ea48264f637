package org.lightloop.device.sim.encoder.table;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.DeviceException;

/**
 * An image intensifier whose channels saturate as y = a(1 - e^-bx) + c(1 - e^-dx). The typical
 * coefficients and their spreads are those of the paper's Quick, Draw! recordings, with x and y
 * scaled to each neuron's greatest.
 */
final class Intensifier {
  private static final double NOMINAL_VOLTS = 3.3;

  /** The paper's gain is 700 at 3.3 V and 1000 at 3.75 V. */
  private static final double GROWTH_PER_VOLT = StrictMath.log(1000.0 / 700) / (3.75 - 3.3);

  /** The share of a copy that must be lit for x = 1 at the nominal voltage. */
  private static final double FULL_LOAD = 0.07;

  /** The RMS of y in those recordings, which turns scatter of the top into relative noise. */
  private static final double RECORDED_LEVEL = 0.6;

  private final TableSettings settings;
  private final double[][] curves;
  private double volts;
  private boolean destroyed;

  Intensifier(TableSettings settings, RandomGenerator random) {
    this.settings = settings;
    curves = new double[settings.neuronsAcross() * settings.neuronsAcross()][];
    Arrays.setAll(
        curves,
        _ ->
            new double[] {
              around(1.15, 0.15, random),
              around(1.25, 0.3, random),
              around(0.18, 0.35, random),
              around(25, 0.5, random)
            });
  }

  private static double around(double median, double spread, RandomGenerator random) {
    return median * StrictMath.exp(spread * random.nextGaussian());
  }

  void setVolts(double volts) {
    this.volts = volts;
  }

  /**
   * Turns each frame's light on the photocathode, in lit LCD pixels, into the phosphor's. The
   * phosphor starts each sequence dark.
   */
  void amplify(Floats light, int frames, Floats phosphor, RandomGenerator random) {
    double gain = volts <= 0 ? 0 : StrictMath.exp(GROWTH_PER_VOLT * (volts - NOMINAL_VOLTS));
    double drive = gain / (FULL_LOAD * settings.side() * settings.side());
    double noise = settings.scatter() / RECORDED_LEVEL;
    Crosstalk crosstalk = new Crosstalk(settings.neuronsAcross(), settings.crosstalk());
    double[] before = new double[curves.length];
    for (int frame = 0; frame < frames; frame++) {
      float[] spots = crosstalk.spill(light.part(frame, frames));
      double load = 0;
      for (float spot : spots) {
        load += drive * spot / spots.length;
      }
      destroyed |= load > settings.damageLoad();
      if (destroyed && gain > 0) {
        throw new DeviceException(
            "the simulated intensifier was destroyed by too much light at too high a gain; lower"
                + " the voltage and apply the bench anew");
      }
      for (int neuron = 0; neuron < spots.length; neuron++) {
        double x = drive * spots[neuron];
        double[] curve = curves[neuron];
        double y =
            -curve[0] * StrictMath.expm1(-curve[1] * x)
                - curve[2] * StrictMath.expm1(-curve[3] * x);
        y *= Math.max(0, 1 + noise * random.nextGaussian()) / (1 + settings.sag() * load);
        before[neuron] = y + settings.afterglow() * before[neuron];
        phosphor.set(frame * spots.length + neuron, (float) before[neuron]);
      }
    }
  }
}
