package org.lightloop.api.calibration;

import java.util.function.Function;
import org.lightloop.api.device.Devices;
import org.lightloop.api.settings.SettingTree;

/**
 * A calibration that only some benches need.
 *
 * @param settings those that it must have been made with
 * @param need is asked before anything is measured. It may read the devices' sizes and rates, and
 *     exposes nothing
 */
public record OptionalCalibration(String kind, SettingTree settings, Function<Devices, Need> need) {
  /** What a bench needs of a calibration. */
  public enum Need {
    /** It is not used. */
    NONE,

    /** It is used if one was made on these devices. */
    IF_MADE,

    /** It is measured unless one was made on these devices. */
    REQUIRED
  }
}
