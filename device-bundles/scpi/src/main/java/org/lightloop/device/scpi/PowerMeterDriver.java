package org.lightloop.device.scpi;

import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.osgi.service.component.annotations.Component;

/** The driver {@code scpi-power-meter}: one or several meters, as the channels of one device. */
@Component
public final class PowerMeterDriver implements Driver<MeterSettings> {
  @Override
  public String name() {
    return "scpi-power-meter";
  }

  @Override
  public Class<MeterSettings> settingsType() {
    return MeterSettings.class;
  }

  @Override
  public Device open(MeterSettings settings, DriverContext context) {
    Meters meters = new Meters(settings);
    try {
      settings.address().forEach(meters::connect);
      return meters;
    } catch (RuntimeException e) {
      meters.close();
      throw e;
    }
  }
}
