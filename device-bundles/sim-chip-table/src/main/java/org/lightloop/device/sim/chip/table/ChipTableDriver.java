package org.lightloop.device.sim.chip.table;

import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.osgi.service.component.annotations.Component;

/** The driver {@code sim-chip-table}. */
@Component
public final class ChipTableDriver implements Driver<ChipSettings> {
  @Override
  public String name() {
    return "sim-chip-table";
  }

  @Override
  public Class<ChipSettings> settingsType() {
    return ChipSettings.class;
  }

  @Override
  public Device open(ChipSettings settings, DriverContext context) {
    return new ChipTable(settings, context.seed());
  }
}
