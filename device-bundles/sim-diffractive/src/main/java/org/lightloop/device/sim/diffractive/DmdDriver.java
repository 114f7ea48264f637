package org.lightloop.device.sim.diffractive;

import java.util.List;
import org.lightloop.api.device.BinaryDisplay;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.Measurement;
import org.lightloop.sim.TableDevice;
import org.lightloop.sim.TableDriver;
import org.osgi.service.component.annotations.Component;

/** The driver {@code sim-dmd}: a micromirror display. */
@Component(service = Driver.class)
public final class DmdDriver extends TableDriver {
  public DmdDriver() {
    super("sim-dmd", Dmd::new);
  }

  private static final class Dmd extends TableDevice implements BinaryDisplay {

    Dmd(DriverContext context) {
      super(context);
    }

    @Override
    public void play(Measurement measurement, List<BitFrame> patterns) {
      table.play(port, measurement, patterns);
    }

    /** The simulated mirrors are dark whenever no call to play is in progress. */
    @Override
    public void blank() {}
  }
}
