package org.lightloop.device.kdc101;

import java.time.Duration;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.Setting;

/** The settings of {@code kdc101}. The stage's own unit is the degree or the millimetre. */
public record StageSettings(
    @Setting(doc = "Give the serial port, such as /dev/ttyUSB0.") String port,
    @Setting(doc = "Give the stage, prm1z8 or z8; the controller does not name it.")
        Mechanics stage,
    @Setting(doc = "The controller's serial number; any other is refused.") Optional<String> serial,
    @Setting(doc = "Encoder counts in a degree or millimetre, if not the stage's usual.", min = 1)
        Optional<Double> countsPerUnit,
    @Setting(doc = "Degrees or millimetres from home to position 0.", byDefault = "0")
        double origin,
    @Setting(
            doc = "Degrees or millimetres in one unit of position, such as 45 for a wheel's slots.",
            byDefault = "1")
        double scale,
    @Setting(doc = "Whether the first move homes a stage that is not homed.", byDefault = "true")
        boolean home,
    @Setting(
            doc = "Degrees or millimetres a second; unset keeps the controller's.",
            min = 1e-3,
            max = 100)
        Optional<Double> velocity,
    @Setting(
            doc = "The same, a second squared; unset keeps the controller's.",
            min = 0.1,
            max = 100)
        Optional<Double> acceleration,
    @Setting(doc = "Encoder counts by which a move may miss.", byDefault = "30", min = 0)
        int tolerance,
    @Setting(doc = "How long an answer may take.", byDefault = "2s", min = 0.01, max = 3600)
        Duration timeout,
    @Setting(
            doc = "How long a move or homing may take.",
            byDefault = "2min",
            min = 0.01,
            max = 86_400)
        Duration moveTimeout,
    @Setting(
            doc = "The time between keep-alive messages.",
            byDefault = "500ms",
            min = 0.01,
            max = 0.9)
        Duration keepAlive) {

  /** The stages, with their encoder counts in a degree or millimetre. */
  public enum Mechanics {
    PRM1Z8(1919.6418578623391),
    Z8(34554.96);

    private final double counts;

    Mechanics(double counts) {
      this.counts = counts;
    }
  }

  public StageSettings {
    if (scale == 0) {
      throw new BadInputException("'scale' must not be 0");
    }
  }

  double counts() {
    return countsPerUnit.orElse(stage.counts);
  }

  /** Each position is converted whole, since a turn is not a whole number of counts. */
  int countsAt(double position) {
    double exact = (origin + position * scale) * counts();
    if (!(Math.abs(exact) < Integer.MAX_VALUE)) {
      throw new BadInputException("the position " + position + " is beyond the encoder's range");
    }
    return (int) Math.round(exact);
  }

  double positionAt(int encoder) {
    return (encoder / counts() - origin) / scale;
  }
}
