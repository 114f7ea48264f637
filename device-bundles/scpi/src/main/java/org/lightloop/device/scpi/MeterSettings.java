package org.lightloop.device.scpi;

import java.util.List;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.Length;
import org.lightloop.api.settings.Setting;

/** The settings of {@code scpi-power-meter}. Its readings go by address, then by channel. */
public record MeterSettings(
    @Setting(doc = "Give one or more, like " + Address.FORMS + ".") List<String> address,
    @Setting(doc = "Whose commands to use.", byDefault = "pm100") Model model,
    @Setting(doc = "The channels of each meter.", byDefault = "1", min = 0) List<Integer> channels,
    @Setting(doc = "The light's wavelength; unset keeps the meter's.", min = 1e-7, max = 1e-4)
        Optional<Length> wavelength,
    @Setting(doc = "How to talk to it.") LineSettings line,
    @Setting(doc = "Commands that replace the model's.") Commands commands) {

  /** A meter's commands. Wavelengths are in nanometres. */
  public record Commands(
      @Setting(doc = "Sent once for each channel, on opening.") Optional<String> setup,
      @Setting(doc = "The query for one reading.") Optional<String> read,
      @Setting(doc = "The unit, which is set to W.") Knob unit,
      @Setting(doc = "The wavelength.") Knob wavelength) {

    public Commands {
      setup.ifPresent(Knob::requireLine);
      read.ifPresent(Knob::requireLine);
    }
  }

  /** The table of commands. */
  public enum Model {
    PM100(Optional.empty(), "MEAS:POW?"),
    PM100_READ(Optional.of("CONF:POW"), "READ?");

    private final Commands commands;

    Model(Optional<String> setup, String read) {
      commands =
          new Commands(
              setup, Optional.of(read), Knob.of("SENS:POW:UNIT"), Knob.of("SENS:CORR:WAV"));
    }
  }

  public MeterSettings {
    if (address.isEmpty()
        || address.stream().map(Address::parse).distinct().count() < address.size()) {
      throw new BadInputException("'address' must name each meter once, and at least one");
    }
    commands =
        new Commands(
            commands.setup.or(model.commands::setup),
            commands.read.or(model.commands::read),
            commands.unit.or(model.commands.unit),
            commands.wavelength.or(model.commands.wavelength));
    Knob.requireChannels(channels, commands.read.stream());
  }
}
