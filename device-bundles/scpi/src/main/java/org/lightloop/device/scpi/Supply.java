package org.lightloop.device.scpi;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.VoltageSource;
import org.lightloop.link.Deadline;

/**
 * A supply. An output at 0 V is switched off, and every other is measured before a call returns.
 */
final class Supply implements Device, VoltageSource {
  private static final Duration RAMP_STEP = Duration.ofMillis(20);
  private static final double AMPS_TOLERANCE = 1e-3;

  private final Instrument supply;
  private final SupplySettings settings;
  private final SupplySettings.Commands commands;
  private final List<Integer> outputs;

  Supply(Instrument supply, SupplySettings settings) {
    this.supply = supply;
    this.settings = settings;
    commands = settings.commands();
    outputs = settings.channels();
  }

  @Override
  public Identity identity() {
    return supply.identity().withSettings(outputs);
  }

  @Override
  public int channels() {
    return outputs.size();
  }

  @Override
  public void setVoltages(double[] volts) {
    settings.volts().require(volts, channels());
    try {
      double[] from = new double[volts.length];
      Arrays.setAll(from, i -> prepare(outputs.get(i), volts[i]));
      settings.volts().sweep(from, volts, RAMP_STEP, step -> put(from, step));
    } catch (DeviceException e) {
      // An output that should be off is switched off even if no ramp can be made.
      supply.shout(
          idle(volts).stream().map(output -> commands.output().command(output, "0")).toList());
      throw e;
    }
    idle(volts).forEach(output -> supply.switchOff(commands.output(), output));
    for (int i = 0; i < volts.length; i++) {
      if (volts[i] != 0) {
        awaitVolts(outputs.get(i), volts[i]);
      }
    }
  }

  @Override
  public Map<String, Object> report() {
    return Map.of(
        "identity",
        supply.name(),
        "reading",
        outputs.stream().map(this::measure).toList(),
        "unit",
        "V");
  }

  @Override
  public void close() {
    supply.close();
  }

  /** Switches a wanted output on at 0 V, whatever it was last set to. Returns where it starts. */
  private double prepare(int output, double wanted) {
    if (wanted != 0) {
      supply.set(
          commands.amps(),
          output,
          settings.amps(),
          taken -> Math.abs(taken - settings.amps()) <= AMPS_TOLERANCE);
    }
    if (supply.ask(commands.output().query(output), Answers::state) == 0) {
      if (wanted != 0) {
        setVolts(output, 0);
        supply.switchOn(commands.output(), output);
      }
      return 0;
    }
    // A ramp puts out values near this one, so they too must be within the limits.
    double start = supply.ask(commands.volts().query(output), Answers::number);
    return Math.clamp(start, settings.volts().min(), settings.volts().max());
  }

  private void put(double[] from, double[] step) {
    for (int i = 0; i < step.length; i++) {
      if (step[i] != 0 || from[i] != 0) {
        setVolts(outputs.get(i), step[i]);
      }
    }
  }

  private void setVolts(int output, double volts) {
    supply.set(commands.volts(), output, volts, taken -> isNear(taken, volts));
  }

  private void awaitVolts(int output, double wanted) {
    Deadline deadline = Deadline.after(settings.line().timeout());
    for (double found = measure(output); !isNear(found, wanted); found = measure(output)) {
      if (deadline.hasPassed()) {
        throw new DeviceException(
            "output %s stays at %s V and not %s V; is it at its current limit?"
                .formatted(output, found, wanted));
      }
      Deadline.after(RAMP_STEP).await();
    }
  }

  private double measure(int output) {
    return supply.ask(Knob.forChannel(commands.measure().orElseThrow(), output), Answers::number);
  }

  private List<Integer> idle(double[] volts) {
    return IntStream.range(0, volts.length)
        .filter(i -> volts[i] == 0)
        .mapToObj(outputs::get)
        .toList();
  }

  private boolean isNear(double volts, double other) {
    return Math.abs(volts - other) <= settings.tolerance();
  }
}
