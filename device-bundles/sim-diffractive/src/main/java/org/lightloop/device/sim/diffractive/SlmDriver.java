package org.lightloop.device.sim.diffractive;

import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.GreyDisplay;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.sim.TableDevice;
import org.lightloop.sim.TableDriver;
import org.osgi.service.component.annotations.Component;

/** The driver {@code sim-slm}: an 8-bit spatial light modulator. */
@Component(service = Driver.class)
public final class SlmDriver extends TableDriver {
  public SlmDriver() {
    super("sim-slm", Slm::new);
  }

  private static final class Slm extends TableDevice implements GreyDisplay {

    Slm(DriverContext context) {
      super(context);
    }

    @Override
    public void show(GreyFrame picture) {
      table.show(port, picture);
    }
  }
}
