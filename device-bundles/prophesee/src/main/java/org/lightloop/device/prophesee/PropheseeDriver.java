package org.lightloop.device.prophesee;

import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.osgi.service.component.annotations.Component;

/** The driver {@code prophesee}. The vendor's software runs the camera; this reads its stream. */
@Component(service = Driver.class)
public final class PropheseeDriver implements Driver<PropheseeSettings> {
  @Override
  public String name() {
    return "prophesee";
  }

  @Override
  public Class<PropheseeSettings> settingsType() {
    return PropheseeSettings.class;
  }

  @Override
  public Device open(PropheseeSettings settings, DriverContext context) {
    return EventCamera.open(settings);
  }
}
