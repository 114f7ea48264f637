package org.lightloop.api.device;

import org.osgi.annotation.versioning.ConsumerType;

/** One or more photodetectors. */
@ConsumerType
public interface PowerMeter extends Capability {
  /** The power on each channel now, in watts. */
  double[] readWatts(Measurement measurement);

  /** The most triggers that {@link #arm} takes; 0 for a meter that cannot be triggered. */
  default int bufferLength() {
    return 0;
  }

  /** Drops anything held and waits for {@code readings} triggers. Does not block. */
  default void arm(Measurement measurement, int readings) {
    throw new DeviceException("this power meter cannot be triggered");
  }

  /** Blocks for all the armed readings: a row of watts by channel for each trigger. */
  default double[] readTriggered(Measurement measurement) {
    throw new DeviceException("this power meter cannot be triggered");
  }
}
