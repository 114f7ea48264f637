package org.lightloop.device.sim.chip;

import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.VoltageSource;
import org.lightloop.sim.TableDevice;

/** A port of the table that takes voltages. */
class Outputs extends TableDevice implements VoltageSource {
  /** The rows that the modulators' memory and the ADC's buffer hold. */
  static final int MEMORY = 1 << 14;

  Outputs(DriverContext context) {
    super(context);
  }

  @Override
  public final int channels() {
    return size().width();
  }

  @Override
  public final void setVoltages(double[] volts) {
    table.set(port, volts);
  }
}
