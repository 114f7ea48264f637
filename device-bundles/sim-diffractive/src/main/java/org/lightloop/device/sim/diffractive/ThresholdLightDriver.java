package org.lightloop.device.sim.diffractive;

import org.lightloop.api.device.Driver;
import org.lightloop.sim.TableDriver;
import org.osgi.service.component.annotations.Component;

/** The driver {@code sim-threshold-light}: the lamp that resets the event sensor. */
@Component(service = Driver.class)
public final class ThresholdLightDriver extends TableDriver {
  public ThresholdLightDriver() {
    super("sim-threshold-light", Lamp::new);
  }
}
