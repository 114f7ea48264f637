package org.lightloop.api.device;

import org.osgi.annotation.versioning.ConsumerType;

/** One or more photodetectors. */
@ConsumerType
public interface PowerMeter extends Capability {
  /** The power on each channel now, in watts. */
  double[] readWatts(Measurement measurement);
}
