package org.lightloop.device.sim.diffractive;

import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.LightSource;
import org.lightloop.sim.TableDevice;

/** A simulated source of light. */
final class Lamp extends TableDevice implements LightSource {
  Lamp(DriverContext context) {
    super(context);
  }

  @Override
  public void setLevel(double level) {
    table.set(port, new double[] {level});
  }
}
