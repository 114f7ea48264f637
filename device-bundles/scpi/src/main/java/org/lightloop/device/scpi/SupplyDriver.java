package org.lightloop.device.scpi;

import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.osgi.service.component.annotations.Component;

/** The driver {@code scpi-supply}. Opening changes nothing. */
@Component
public final class SupplyDriver implements Driver<SupplySettings> {
  @Override
  public String name() {
    return "scpi-supply";
  }

  @Override
  public Class<SupplySettings> settingsType() {
    return SupplySettings.class;
  }

  @Override
  public Device open(SupplySettings settings, DriverContext context) {
    return new Supply(new Instrument(settings.address(), settings.line()), settings);
  }
}
