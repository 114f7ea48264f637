package org.lightloop.device.sim.chip;

import org.lightloop.api.device.Driver;
import org.lightloop.sim.TableDriver;
import org.osgi.service.component.annotations.Component;

/** The driver {@code sim-dac}: 40 slow channels, for heaters. */
@Component(service = Driver.class)
public final class DacDriver extends TableDriver {
  public DacDriver() {
    super("sim-dac", Outputs::new);
  }
}
