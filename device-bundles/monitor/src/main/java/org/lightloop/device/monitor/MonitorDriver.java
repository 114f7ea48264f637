package org.lightloop.device.monitor;

import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.osgi.service.component.annotations.Component;

/** The driver {@code monitor}: an SLM or LCD on a video output. */
@Component(service = Driver.class)
public final class MonitorDriver implements Driver<MonitorSettings> {
  @Override
  public String name() {
    return "monitor";
  }

  @Override
  public Class<MonitorSettings> settingsType() {
    return MonitorSettings.class;
  }

  @Override
  public Device open(MonitorSettings settings, DriverContext context) {
    return new MonitorDisplay(settings);
  }
}
