package org.lightloop.device.sim.encoder;

import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.Positioner;
import org.lightloop.sim.TableDevice;
import org.lightloop.sim.TableDriver;
import org.osgi.service.component.annotations.Component;

/** The driver {@code sim-positioner}: the rotation stage or the sign changer. It moves at once. */
@Component(service = Driver.class)
public final class PositionerDriver extends TableDriver {
  public PositionerDriver() {
    super("sim-positioner", TablePositioner::new);
  }

  private static final class TablePositioner extends TableDevice implements Positioner {
    TablePositioner(DriverContext context) {
      super(context);
    }

    @Override
    public void moveTo(double position) {
      table.set(port, new double[] {position});
    }

    @Override
    public double position() {
      return table.rating(port, "position");
    }

    @Override
    public void stop() {}
  }
}
