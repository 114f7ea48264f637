package org.lightloop.model.spiking.bench;

import java.util.Optional;
import java.util.function.Function;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.device.GreyFrame;

/**
 * From phases to what an imperfect SLM must be sent: the flatness correction is added and the sum
 * wrapped, and then the look-up table gives the grey level.
 */
public record SlmCorrection(Optional<GreyFrame> flatness, Optional<GreyFrame> lookUp) {
  public static final String FLATNESS = "slm-flatness";
  public static final String PHASE = "slm-phase";
  public static final String FLATNESS_ARRAY = "correction";
  public static final String LOOK_UP_ARRAY = "look_up";

  public static SlmCorrection of(Function<String, Optional<Calibration>> made) {
    return new SlmCorrection(
        made.apply(FLATNESS).map(found -> Stored.picture(Stored.array(found, FLATNESS_ARRAY))),
        made.apply(PHASE).map(found -> Stored.picture(Stored.array(found, LOOK_UP_ARRAY))));
  }

  /** Takes the whole panel's phases, in 256ths of a turn. */
  public GreyFrame apply(GreyFrame phases) {
    if (flatness.isEmpty() && lookUp.isEmpty()) {
      return phases;
    }
    byte[] levels = phases.levels().clone();
    flatness.ifPresent(
        correction -> {
          if (!correction.size().equals(phases.size())) {
            throw new BadInputException(
                "the flatness correction has %s pixels, and the SLM has %s"
                    .formatted(correction.size(), phases.size()));
          }
          for (int i = 0; i < levels.length; i++) {
            levels[i] += correction.levels()[i];
          }
        });
    lookUp.ifPresent(
        table -> {
          for (int i = 0; i < levels.length; i++) {
            levels[i] = table.levels()[Byte.toUnsignedInt(levels[i])];
          }
        });
    return new GreyFrame(phases.size(), levels);
  }
}
