package org.lightloop.device.aravis;

import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.imaging.TriggeredCamera;
import org.osgi.service.component.annotations.Component;

/** The driver {@code aravis-camera}: a GigE Vision or USB3 Vision camera, such as a Basler ace. */
@Component(service = Driver.class)
public final class AravisDriver implements Driver<AravisSettings> {
  @Override
  public String name() {
    return "aravis-camera";
  }

  @Override
  public Class<AravisSettings> settingsType() {
    return AravisSettings.class;
  }

  @Override
  public Device open(AravisSettings settings, DriverContext context) {
    String unit = "GenICam camera " + settings.address().or(settings.usb()::serial).orElseThrow();
    return new TriggeredCamera(unit, () -> new AravisSource(settings), settings.capture());
  }
}
