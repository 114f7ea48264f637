package org.lightloop.api.device;

import org.osgi.annotation.versioning.ConsumerType;

/** A DAC or supply, for heaters, modulators or a gain. Its safe state is 0 V on every channel. */
@ConsumerType
public interface VoltageSource extends Capability {
  int channels();

  /** Sets every channel at once. Blocks until the outputs have settled. */
  @Replayed
  void setVoltages(@Limited("volts") double[] volts);
}
