package org.lightloop.device.scpi;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.lightloop.api.settings.Setting;
import org.lightloop.link.VoltageRange;

/** The settings of {@code scpi-supply}. */
public record SupplySettings(
    @Setting(doc = "Give it like " + Address.FORMS + ".") String address,
    @Setting(doc = "Give the model, keithley-2260b or keysight-e36312a.") Model model,
    @Setting(doc = "The outputs to use, in order.", byDefault = "1", min = 0)
        List<Integer> channels,
    @Setting(doc = "What the load can take.") VoltageRange volts,
    @Setting(doc = "Give the current limit, in amperes.", min = 1e-6) double amps,
    @Setting(doc = "The volts by which an output may miss.", byDefault = "0.02", min = 1e-6)
        double tolerance,
    @Setting(doc = "How to talk to it.") LineSettings line,
    @Setting(doc = "Commands that replace the model's.") Commands commands) {

  /** A supply's commands. */
  public record Commands(
      @Setting(doc = "The voltage.") Knob volts,
      @Setting(doc = "The current limit.") Knob amps,
      @Setting(doc = "The output, 1 or 0.") Knob output,
      @Setting(doc = "The query that measures the voltage.") Optional<String> measure) {

    public Commands {
      measure.ifPresent(Knob::requireLine);
    }
  }

  /** The table of commands. */
  public enum Model {
    KEITHLEY_2260B(Knob.of("VOLT"), Knob.of("CURR"), Knob.of("OUTP"), "MEAS:VOLT?"),
    KEYSIGHT_E36312A(
        Knob.of("VOLT {value}, (@{channel})", "VOLT? (@{channel})"),
        Knob.of("CURR {value}, (@{channel})", "CURR? (@{channel})"),
        Knob.of("OUTP {value}, (@{channel})", "OUTP? (@{channel})"),
        "MEAS:VOLT? (@{channel})");

    private final Commands commands;

    Model(Knob volts, Knob amps, Knob output, String measure) {
      commands = new Commands(volts, amps, output, Optional.of(measure));
    }
  }

  public SupplySettings {
    Address.parse(address);
    commands =
        new Commands(
            commands.volts.or(model.commands.volts),
            commands.amps.or(model.commands.amps),
            commands.output.or(model.commands.output),
            commands.measure.or(model.commands::measure));
    Knob.requireChannels(
        channels,
        Stream.of(commands.volts.set(), commands.volts.get(), commands.measure)
            .flatMap(Optional::stream));
  }
}
