package org.lightloop.link;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.Setting;

/** The settings that protect whatever a DAC or supply is wired to. */
public record VoltageRange(
    @Setting(doc = "The least voltage that the load can take.", byDefault = "0", max = 0)
        double min,
    @Setting(doc = "Give the greatest voltage that the load can take.", min = 0) double max,
    @Setting(doc = "The fastest change, in volts a second. Unset, voltages jump.", min = 1e-3)
        Optional<Double> ramp) {

  /** Refuses, and never clamps, the wrong number of voltages or one out of range. */
  public void require(double[] volts, int channels) {
    if (volts.length != channels) {
      throw new BadInputException("it has " + channels + " channels, not " + volts.length);
    }
    for (double value : volts) {
      if (!(value >= min && value <= max)) {
        throw new BadInputException(
            "%s V is outside volts.min and volts.max, %s to %s V".formatted(value, min, max));
      }
    }
  }

  /**
   * Puts out equal steps that end exactly at {@code to}, each at least {@code interval} after the
   * one before. A late step is never made up for by a larger one.
   */
  public void sweep(double[] from, double[] to, Duration interval, Consumer<double[]> output) {
    if (ramp.isPresent()) {
      double widest = 0;
      for (int i = 0; i < to.length; i++) {
        widest = Math.max(widest, Math.abs(to[i] - from[i]));
      }
      long steps = (long) Math.ceil(widest / (ramp.get() * interval.toNanos() * 1e-9));
      double[] between = new double[to.length];
      for (long step = 1; step < steps; step++) {
        for (int i = 0; i < to.length; i++) {
          between[i] = from[i] + (to[i] - from[i]) * step / steps;
        }
        output.accept(between);
        Deadline.after(interval).await();
      }
    }
    output.accept(to);
  }
}
