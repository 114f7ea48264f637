package org.lightloop.bench.device;

import java.util.Optional;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.OpticalTable;

/**
 * What a driver is told of its bench.
 *
 * @param afterClose cuts the driver off from the table
 */
public record Surroundings(
    String bench, String role, long seed, Optional<OpticalTable> optics, Runnable afterClose)
    implements DriverContext {
  @Override
  public OpticalTable table() {
    return optics.orElseThrow(
        () -> new DeviceException("the bench '" + bench + "' has no device in the role 'table'"));
  }
}
