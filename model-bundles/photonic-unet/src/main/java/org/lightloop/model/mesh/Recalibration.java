package org.lightloop.model.mesh;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lightloop.api.device.DeviceException;
import org.lightloop.compute.statistics.LeastSquares;

/**
 * The chip as it is now. Every measurement begins with one of these, so that a setting keeps the
 * response that the table holds for it while the phases and the lasers drift.
 *
 * @param throughput the watts that stand for a response of 1
 */
record Recalibration(VoltageMap map, double throughput) {
  private static final int READINGS = 16;

  static int exposures(int size) {
    return 2 * size;
  }

  /** Reads each attenuator on both slopes of its fringe, and fits the phases and the light. */
  static Recalibration measure(ChipBench bench, VoltageMap calibrated) {
    Heaters heaters = calibrated.heaters();
    int size = heaters.size();
    List<double[]> volts =
        IntStream.range(0, exposures(size))
            .mapToObj(i -> calibrated.volts(onSlope(size, i / 2, i % 2), 0))
            .toList();
    double[] watts = volts.stream().mapToDouble(each -> bench.totalPower(each, READINGS)).toArray();
    double[] found =
        LeastSquares.minimise(
                terms -> {
                  Heaters now = heaters.drifted(terms);
                  return IntStream.range(0, watts.length)
                      .mapToDouble(
                          i ->
                              StrictMath.exp(terms[size]) * now.totalPower(volts.get(i)) - watts[i])
                      .toArray();
                },
                new double[size + 1])
            .terms();
    VoltageMap corrected = calibrated.after(found);
    double light = StrictMath.exp(found[size]);
    if (light < ChipRig.DARK) {
      throw new DeviceException("no light comes through the chip");
    }
    if (!corrected.isReachable()) {
      throw new IllegalStateException(
          "the chip has drifted further than its heaters can correct; run 'lightloop calibrate"
              + " heaters' and then 'lightloop calibrate lookup'");
    }
    return new Recalibration(corrected, light * heaters.throughput());
  }

  /** The same light, with voltages that take no account of any calibration. */
  Recalibration uncorrected() {
    return new Recalibration(new VoltageMap(Heaters.ideal(map.heaters().size())), throughput);
  }

  /** Measures the response to each of {@code settings}. */
  float[] responses(ChipBench bench, float[] settings, int readings) {
    int size = map.heaters().size();
    float[] responses = new float[settings.length * size];
    for (int at = 0; at < settings.length; at += size) {
      double[] watts = bench.response(map.volts(settings, at), readings);
      for (int i = 0; i < watts.length; i++) {
        responses[at * size + i] = (float) (watts[i] / throughput);
      }
    }
    return responses;
  }

  private static float[] onSlope(int size, int attenuator, float control) {
    float[] setting = new float[size];
    Arrays.fill(setting, 0.5f);
    setting[attenuator] = control;
    return setting;
  }
}
