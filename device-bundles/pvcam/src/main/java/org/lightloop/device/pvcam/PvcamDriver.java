package org.lightloop.device.pvcam;

import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.imaging.TriggeredCamera;
import org.osgi.service.component.annotations.Component;

/** The driver {@code pvcam-camera}: a Teledyne Photometrics camera, such as the Prime 95B. */
@Component(service = Driver.class)
public final class PvcamDriver implements Driver<PvcamSettings> {
  @Override
  public String name() {
    return "pvcam-camera";
  }

  @Override
  public Class<PvcamSettings> settingsType() {
    return PvcamSettings.class;
  }

  @Override
  public Device open(PvcamSettings settings, DriverContext context) {
    String unit = "PVCAM camera" + settings.camera().map(" "::concat).orElse("");
    return new TriggeredCamera(unit, () -> new PvcamSource(settings), settings.capture());
  }
}
