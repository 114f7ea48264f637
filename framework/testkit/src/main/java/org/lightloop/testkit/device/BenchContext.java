package org.lightloop.testkit.device;

import java.util.Optional;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.OpticalTable;

/** What a bench would tell a driver under test. */
public record BenchContext(String role, Optional<OpticalTable> optics) implements DriverContext {
  @Override
  public long seed() {
    return 1;
  }

  @Override
  public OpticalTable table() {
    return optics.orElseThrow(() -> new DeviceException("this bench has no simulated table"));
  }
}
