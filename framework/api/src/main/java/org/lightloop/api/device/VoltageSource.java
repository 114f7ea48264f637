package org.lightloop.api.device;

import org.osgi.annotation.versioning.ConsumerType;

/** A DAC or supply, for heaters, modulators or a gain. Its safe state is 0 V on every channel. */
@ConsumerType
public interface VoltageSource extends Capability {
  int channels();

  /** Sets every channel at once. Blocks until the outputs have settled. */
  @Replayed
  void setVoltages(@Limited("volts") double[] volts);

  /** The most rows that {@link #play} takes; 0 for a source without a sequence memory. */
  default int sequenceLength() {
    return 0;
  }

  /**
   * Puts out rows of {@link #channels} voltages in turn and triggers the meters for each, then
   * returns to what was set. Blocks until the last row.
   */
  default void play(Measurement measurement, @Limited("volts") double[] rows) {
    throw new DeviceException("this voltage source cannot play a sequence");
  }
}
