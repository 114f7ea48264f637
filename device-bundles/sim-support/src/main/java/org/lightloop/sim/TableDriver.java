package org.lightloop.sim;

import java.util.function.Function;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.settings.NoSettings;

/** The driver of a simulated device, which has no settings: those belong to the table. */
public abstract class TableDriver implements Driver<NoSettings> {
  private final String name;
  private final Function<DriverContext, Device> opener;

  protected TableDriver(String name, Function<DriverContext, Device> opener) {
    this.name = name;
    this.opener = opener;
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final Class<NoSettings> settingsType() {
    return NoSettings.class;
  }

  @Override
  public final Device open(NoSettings settings, DriverContext context) {
    return opener.apply(context);
  }
}
