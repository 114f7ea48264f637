package org.lightloop.device.sim.diffractive.table;

import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.osgi.service.component.annotations.Component;

/** The driver {@code sim-diffractive-table}. */
@Component
public final class TableDriver implements Driver<TableSettings> {
  @Override
  public String name() {
    return "sim-diffractive-table";
  }

  @Override
  public Class<TableSettings> settingsType() {
    return TableSettings.class;
  }

  @Override
  public Device open(TableSettings settings, DriverContext context) {
    return new DiffractiveTable(settings, context.seed());
  }
}
