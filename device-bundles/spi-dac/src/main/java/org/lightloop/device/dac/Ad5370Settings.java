package org.lightloop.device.dac;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.lightloop.api.settings.Setting;
import org.lightloop.link.VoltageRange;

/** The settings of {@code ad5370}. LDAC must be tied low. */
public record Ad5370Settings(
    @Setting(doc = "Where it is.") Wiring spi,
    @Setting(
            doc = "The outputs to use, in order; unset, all 40.",
            byDefault = "",
            min = 0,
            max = 39)
        List<Integer> channels,
    @Setting(doc = "What the load can take.") VoltageRange volts,
    @Setting(doc = "Give the board's reference voltage.", min = 2, max = 5) double reference,
    @Setting(
            doc = "The offset DACs' code; 5461 puts a third of the span below 0 V.",
            byDefault = "5461",
            min = 0,
            max = 16383)
        int offset,
    @Setting(doc = "Whether every write is read back, which needs SDO wired.", byDefault = "true")
        boolean readBack,
    @Setting(
            doc = "The wait after a change; heaters need more than the DAC.",
            byDefault = "1ms",
            min = 0,
            max = 3600)
        Duration settle,
    @Setting(doc = "A name for this board, to which calibrations are tied; unset, the node's.")
        Optional<String> serial) {

  public Ad5370Settings {
    channels = Dac.chosen(channels);
    double least = -reference * offset / 4096;
    Dac.requireWithin(volts, least, least + 4 * reference);
  }
}
