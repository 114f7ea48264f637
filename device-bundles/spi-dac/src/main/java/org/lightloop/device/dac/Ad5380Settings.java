package org.lightloop.device.dac;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.Setting;
import org.lightloop.link.VoltageRange;

/** The settings of {@code ad5380}. LDAC must be tied low. */
public record Ad5380Settings(
    @Setting(doc = "Where it is.") Wiring spi,
    @Setting(
            doc = "The outputs to use, in order; unset, all 40.",
            byDefault = "",
            min = 0,
            max = 39)
        List<Integer> channels,
    @Setting(doc = "What the load can take.") VoltageRange volts,
    @Setting(doc = "Give the reference voltage, which is half the span.", min = 1, max = 2.75)
        double reference,
    @Setting(doc = "Whether the chip makes that reference itself.", byDefault = "false")
        boolean internalReference,
    @Setting(
            doc = "The wait after a change; heaters need more than the DAC.",
            byDefault = "1ms",
            min = 0,
            max = 3600)
        Duration settle,
    @Setting(doc = "A name for this board, to which calibrations are tied; unset, the node's.")
        Optional<String> serial) {

  public Ad5380Settings {
    channels = Dac.chosen(channels);
    Dac.requireWithin(volts, 0, 2 * reference);
    if (internalReference && reference != 1.25 && reference != 2.5) {
      throw new BadInputException("the internal reference is 1.25 or 2.5 V, not " + reference);
    }
  }
}
