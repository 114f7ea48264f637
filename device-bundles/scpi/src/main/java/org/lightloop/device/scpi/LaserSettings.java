package org.lightloop.device.scpi;

import java.time.Duration;
import java.util.Optional;
import org.lightloop.api.settings.Length;
import org.lightloop.api.settings.Setting;

/** The settings of {@code scpi-laser}. */
public record LaserSettings(
    @Setting(doc = "Give it like " + Address.FORMS + ".") String address,
    @Setting(doc = "Give the model, keysight-n7776c or santec-tsl.") Model model,
    @Setting(doc = "Give the power at level 1, in milliwatts.", min = 1e-9) double fullMilliwatts,
    @Setting(doc = "The wavelength; unset keeps the laser's.", min = 1e-7, max = 1e-4)
        Optional<Length> wavelength,
    @Setting(doc = "The wait after a change of power.", byDefault = "100ms", min = 0, max = 3600)
        Duration settle,
    @Setting(doc = "The value of commands.unit that means dBm.", byDefault = "0") int dbmUnit,
    @Setting(doc = "How to talk to it.") LineSettings line,
    @Setting(doc = "Commands that replace the model's.") Commands commands) {

  /** A laser's commands. Power is in dBm, because makers differ on whether linear is W or mW. */
  public record Commands(
      @Setting(doc = "The unit of power.") Knob unit,
      @Setting(doc = "The power, in dBm.") Knob power,
      @Setting(doc = "The output, 1 or 0.") Knob output,
      @Setting(doc = "The wavelength, in nanometres.") Knob wavelength) {}

  /** The table of commands. */
  public enum Model {
    KEYSIGHT_N7776C("SOUR0:"),
    SANTEC_TSL("");

    private final Commands commands;

    Model(String prefix) {
      commands =
          new Commands(
              Knob.of(prefix + "POW:UNIT"),
              Knob.of(prefix + "POW"),
              Knob.of(prefix + "POW:STAT"),
              Knob.of(prefix + "WAV {value}NM", prefix + "WAV?"));
    }
  }

  public LaserSettings {
    Address.parse(address);
    commands =
        new Commands(
            commands.unit.or(model.commands.unit),
            commands.power.or(model.commands.power),
            commands.output.or(model.commands.output),
            commands.wavelength.or(model.commands.wavelength));
  }
}
