package org.lightloop.device.sim.chip.table;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.Seeds;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.device.Size;

/**
 * The ports {@code heaters}, {@code modulators} and {@code detectors}. The heaters are the DAC's
 * first channels. A modulator passes as large a share of its laser as it is given volts.
 */
final class ChipTable implements Device, OpticalTable {
  private static final String HEATERS = "heaters";
  private static final String MODULATORS = "modulators";
  private static final String DETECTORS = "detectors";
  private static final int DAC_CHANNELS = 40;
  private static final double DAC_VOLTS = 5;
  private static final double ADC_WATTS = 1e-3;

  private final ChipSettings settings;
  private final long seed;
  private final String serial;
  private final Circuit circuit;
  private double[] heaters = new double[DAC_CHANNELS];
  private double[] steady;
  private @Nullable Measurement driven;
  private double[] readings = {};

  ChipTable(ChipSettings settings, long seed) {
    this.settings = settings;
    this.seed = seed;
    serial =
        UUID.nameUUIDFromBytes((seed + " " + settings).getBytes(StandardCharsets.UTF_8))
            .toString()
            .substring(0, 13);
    circuit = new Circuit(settings, seed);
    steady = new double[settings.size()];
  }

  @Override
  public Identity identity() {
    return new Identity("simulated photonic chip", serial, true);
  }

  @Override
  public Identity unit(String port) {
    requirePort(port, HEATERS, MODULATORS, DETECTORS);
    return new Identity("simulated " + port, serial, true);
  }

  /** One row, as wide as the port has channels. */
  @Override
  public Size size(String port) {
    requirePort(port, HEATERS, MODULATORS, DETECTORS);
    return new Size(1, port.equals(HEATERS) ? DAC_CHANNELS : settings.size());
  }

  @Override
  public double rating(String port, String name) {
    throw new DeviceException("the simulated chip has no rating '" + name + "'");
  }

  @Override
  public synchronized void set(String port, double[] values) {
    requirePort(port, HEATERS, MODULATORS);
    if (values.length != size(port).width()) {
      throw new DeviceException(
          "the %s have %d channels, not %d".formatted(port, size(port).width(), values.length));
    }
    if (port.equals(HEATERS)) {
      heaters = converted(port, values, DAC_VOLTS, settings.dacBits());
    } else {
      steady = converted(port, values, 1, settings.modulatorBits());
    }
  }

  @Override
  public void show(String port, GreyFrame picture) {
    throw new DeviceException("the simulated chip has no display");
  }

  @Override
  public void play(String port, Measurement measurement, List<BitFrame> patterns) {
    throw new DeviceException("the simulated chip has no display");
  }

  @Override
  public synchronized void drive(String port, Measurement measurement, double[] rows) {
    requirePort(port, MODULATORS);
    driven = null;
    if (rows.length % settings.size() != 0) {
      throw new DeviceException(rows.length + " values are not rows of " + settings.size());
    }
    readings = detect(measurement, converted(port, rows, 1, settings.modulatorBits()));
    driven = measurement;
  }

  @Override
  public synchronized double[] powers(String port, Measurement measurement, boolean triggered) {
    requirePort(port, DETECTORS);
    if (!triggered) {
      return detect(measurement, steady);
    }
    if (!measurement.equals(driven)) {
      throw new DeviceException("no trigger came for measurement " + measurement.id());
    }
    driven = null;
    return readings;
  }

  private double[] detect(Measurement measurement, double[] levels) {
    int size = settings.size();
    double[] shares = circuit.transmission(heaters, measurement.clock());
    // Keyed by what is measured and not by a count of calls, so that a retry draws the same noise.
    RandomGenerator random =
        Seeds.stream(
            seed,
            measurement.purpose().name(),
            measurement.id(),
            Arrays.hashCode(heaters),
            Arrays.hashCode(levels));
    double[] watts = new double[levels.length];
    for (int row = 0; row < levels.length; row += size) {
      for (int output = 0; output < size; output++) {
        double power = 0;
        for (int input = 0; input < size; input++) {
          power += shares[output * size + input] * levels[row + input];
        }
        power *= settings.laser() * 1e-3;
        double shot = power * settings.noise();
        double dark = settings.darkNoise() * 1e-9;
        power += Math.sqrt(shot * shot + dark * dark) * random.nextGaussian();
        watts[row + output] =
            stepped(Math.clamp(power, 0, ADC_WATTS), ADC_WATTS, settings.adcBits());
      }
    }
    return watts;
  }

  private static double[] converted(String port, double[] volts, double fullScale, int bits) {
    double[] steps = new double[volts.length];
    for (int i = 0; i < volts.length; i++) {
      if (!(volts[i] >= 0 && volts[i] <= fullScale)) {
        throw new DeviceException(
            "the " + port + " take 0 to " + fullScale + " V, not " + volts[i]);
      }
      steps[i] = stepped(volts[i], fullScale, bits);
    }
    return steps;
  }

  private static double stepped(double value, double fullScale, int bits) {
    int top = (1 << bits) - 1;
    return Math.rint(value / fullScale * top) / top * fullScale;
  }

  private static void requirePort(String port, String... allowed) {
    if (!List.of(allowed).contains(port)) {
      throw new DeviceException(
          "'%s' does not fit here; the simulated chip expects %s"
              .formatted(port, String.join(", ", allowed)));
    }
  }

  @Override
  public void close() {}
}
