package org.lightloop.device.scpi;

import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.osgi.service.component.annotations.Component;

/** The driver {@code scpi-laser}. Opening changes nothing. */
@Component
public final class LaserDriver implements Driver<LaserSettings> {
  @Override
  public String name() {
    return "scpi-laser";
  }

  @Override
  public Class<LaserSettings> settingsType() {
    return LaserSettings.class;
  }

  @Override
  public Device open(LaserSettings settings, DriverContext context) {
    return new Laser(new Instrument(settings.address(), settings.line()), settings);
  }
}
