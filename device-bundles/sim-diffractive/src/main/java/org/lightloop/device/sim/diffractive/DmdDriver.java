package org.lightloop.device.sim.diffractive;

import org.lightloop.api.device.Driver;
import org.lightloop.sim.TableDriver;
import org.osgi.service.component.annotations.Component;

/**
 * The driver {@code sim-dmd}: a micromirror display that holds each pattern until all has settled.
 */
@Component(service = Driver.class)
public final class DmdDriver extends TableDriver {
  public DmdDriver() {
    super("sim-dmd", context -> new Dmd(context, 0));
  }
}
