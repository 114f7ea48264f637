package org.lightloop.device.sim.diffractive;

import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.settings.Setting;
import org.osgi.service.component.annotations.Component;

/** The driver {@code sim-timed-dmd}: a micromirror display that keeps a frame rate. */
@Component
public final class TimedDmdDriver implements Driver<TimedDmdDriver.Settings> {
  /** The rate is the display's, so changing it leaves the table the same unit. */
  public record Settings(
      @Setting(doc = "The patterns shown in a second.", byDefault = "2000", min = 1, max = 1e6)
          double frameRate) {}

  @Override
  public String name() {
    return "sim-timed-dmd";
  }

  @Override
  public Class<Settings> settingsType() {
    return Settings.class;
  }

  @Override
  public Device open(Settings settings, DriverContext context) {
    return new Dmd(context, settings.frameRate());
  }
}
