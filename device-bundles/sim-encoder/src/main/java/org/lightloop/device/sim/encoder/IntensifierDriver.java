package org.lightloop.device.sim.encoder;

import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.VoltageSource;
import org.lightloop.sim.TableDevice;
import org.lightloop.sim.TableDriver;
import org.osgi.service.component.annotations.Component;

/** The driver {@code sim-intensifier}: the supply of the intensifier's gain voltage. */
@Component(service = Driver.class)
public final class IntensifierDriver extends TableDriver {
  public IntensifierDriver() {
    super("sim-intensifier", GainSupply::new);
  }

  private static final class GainSupply extends TableDevice implements VoltageSource {
    GainSupply(DriverContext context) {
      super(context);
    }

    @Override
    public int channels() {
      return 1;
    }

    @Override
    public void setVoltages(double[] volts) {
      if (volts.length != 1) {
        throw new DeviceException("the intensifier takes one voltage, not " + volts.length);
      }
      table.set(port, volts);
    }
  }
}
