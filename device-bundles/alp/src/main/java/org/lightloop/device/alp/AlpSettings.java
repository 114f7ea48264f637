package org.lightloop.device.alp;

import java.time.Duration;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.Setting;
import org.lightloop.imaging.Region;

/** The keys of the driver {@code alp-dmd}. */
public record AlpSettings(
    @Setting(doc = "The name or full path of ViALUX's library.", byDefault = "alp4395.dll")
        String library,
    @Setting(doc = "The unit's serial number; the first free unit if unset.", min = 1)
        Optional<Integer> serial,
    @Setting(doc = "The mirrors that show patterns. All others stay off.") Region region,
    @Setting(
            doc = "From one pattern to the next. The cameras must keep up with it.",
            byDefault = "50ms",
            min = 1e-6,
            max = 10)
        Duration pictureTime,
    @Setting(
            doc = "How long each pattern is lit; the unit's default if unset.",
            min = 1e-6,
            max = 10)
        Optional<Duration> illuminateTime,
    @Setting(
            doc = "From the trigger pulse to the light, for a camera that starts late.",
            byDefault = "0us",
            min = 0,
            max = 0.13)
        Duration synchDelay,
    @Setting(doc = "The trigger pulse's length; the unit's default if unset.", min = 1e-6, max = 10)
        Optional<Duration> synchWidth,
    @Setting(doc = "The trigger pulse's level.", byDefault = "high") Polarity synchPolarity,
    @Setting(doc = "What steps to the next pattern.", byDefault = "internal") Stepping trigger,
    @Setting(doc = "From an input trigger to its pattern.", byDefault = "0us", min = 0, max = 0.13)
        Duration triggerDelay,
    @Setting(
            doc =
                "Uploads a bit for each mirror, in rows of this many bytes; a byte each if unset.",
            min = 1,
            max = 4096)
        Optional<Integer> packedRowBytes) {

  /** The level of the output during a pulse. */
  public enum Polarity {
    HIGH,
    LOW
  }

  /** The unit's own clock, or an edge on its trigger input. */
  public enum Stepping {
    INTERNAL,
    RISING,
    FALLING
  }

  public AlpSettings {
    if (illuminateTime.orElse(Duration.ZERO).plus(synchDelay).compareTo(pictureTime) >= 0) {
      throw new BadInputException(
          "'illuminate_time' and 'synch_delay' together must be less than 'picture_time'");
    }
  }
}
