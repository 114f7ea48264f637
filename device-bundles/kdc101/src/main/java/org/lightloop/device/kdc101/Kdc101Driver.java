package org.lightloop.device.kdc101;

import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.link.SerialLink;
import org.osgi.service.component.annotations.Component;

/** The driver {@code kdc101}. Opening moves nothing: homing waits for the first move. */
@Component
public final class Kdc101Driver implements Driver<StageSettings> {
  private static final int BAUD = 115_200;

  @Override
  public String name() {
    return "kdc101";
  }

  @Override
  public Class<StageSettings> settingsType() {
    return StageSettings.class;
  }

  @Override
  public Device open(StageSettings settings, DriverContext context) {
    AptSession session = new AptSession(new SerialLink(settings.port(), BAUD, true), settings);
    try {
      return new ServoStage(session, settings);
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }
}
