package org.lightloop.device.sim.chip;

import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.Measurement;
import org.lightloop.sim.TableDriver;
import org.osgi.service.component.annotations.Component;

/** The driver {@code sim-modulators}: one fast intensity modulator for each input. */
@Component(service = Driver.class)
public final class ModulatorsDriver extends TableDriver {
  public ModulatorsDriver() {
    super("sim-modulators", Modulators::new);
  }

  private static final class Modulators extends Outputs {
    Modulators(DriverContext context) {
      super(context);
    }

    @Override
    public int sequenceLength() {
      return MEMORY;
    }

    @Override
    public void play(Measurement measurement, double[] rows) {
      if (rows.length > MEMORY * channels()) {
        throw new DeviceException("the modulators hold at most " + MEMORY + " rows");
      }
      table.drive(port, measurement, rows);
    }
  }
}
