package org.lightloop.device.alp;

import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.osgi.service.component.annotations.Component;

/** The driver {@code alp-dmd}: a ViALUX DMD. */
@Component(service = Driver.class)
public final class AlpDriver implements Driver<AlpSettings> {
  @Override
  public String name() {
    return "alp-dmd";
  }

  @Override
  public Class<AlpSettings> settingsType() {
    return AlpSettings.class;
  }

  @Override
  public Device open(AlpSettings settings, DriverContext context) {
    return new AlpDmd(settings);
  }
}
