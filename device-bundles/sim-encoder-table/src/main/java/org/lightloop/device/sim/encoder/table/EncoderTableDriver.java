package org.lightloop.device.sim.encoder.table;

import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.osgi.service.component.annotations.Component;

/** Builds the simulated encoder table, with errors drawn from the bench's seed. */
@Component(service = Driver.class)
public final class EncoderTableDriver implements Driver<TableSettings> {
  @Override
  public String name() {
    return "sim-encoder-table";
  }

  @Override
  public Class<TableSettings> settingsType() {
    return TableSettings.class;
  }

  @Override
  public Device open(TableSettings settings, DriverContext context) {
    return new EncoderTable(settings, context.seed());
  }
}
