package org.lightloop.device.sim.diffractive;

import org.lightloop.api.device.Driver;
import org.lightloop.sim.TableDriver;
import org.osgi.service.component.annotations.Component;

/** The driver {@code sim-laser}: a laser whose power can be set. */
@Component(service = Driver.class)
public final class LaserDriver extends TableDriver {
  public LaserDriver() {
    super("sim-laser", Lamp::new);
  }
}
