package org.lightloop.device.sim.diffractive;

import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.LightSource;
import org.lightloop.sim.TableDevice;
import org.lightloop.sim.TableDriver;
import org.osgi.service.component.annotations.Component;

/** The driver {@code sim-threshold-light}: the lamp that resets the event sensor. */
@Component(service = Driver.class)
public final class ThresholdLightDriver extends TableDriver {
  public ThresholdLightDriver() {
    super("sim-threshold-light", ThresholdLight::new);
  }

  private static final class ThresholdLight extends TableDevice implements LightSource {

    ThresholdLight(DriverContext context) {
      super(context);
    }

    @Override
    public void setLevel(double level) {
      table.set(port, new double[] {level});
    }
  }
}
