package org.lightloop.api.calibration;

import java.util.Optional;
import java.util.function.Function;
import org.lightloop.api.device.Devices;
import org.osgi.annotation.versioning.ProviderType;

/** The bench, lent to a calibrator. */
@ProviderType
public interface CalibrationBench {
  /** Makes one measurement, repeating {@code work} after a device fault. Blocks. */
  <T> T measure(int exposures, Function<Devices, T> work);

  /** One of the calibrator's prerequisites. */
  Calibration earlier(String kind);

  /** One of the calibrator's optional prerequisites, if this bench has it. */
  default Optional<Calibration> earlierIfAny(String kind) {
    return Optional.empty();
  }
}
