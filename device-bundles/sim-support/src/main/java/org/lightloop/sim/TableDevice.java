package org.lightloop.sim;

import org.jspecify.annotations.Nullable;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.device.Size;

/**
 * A simulated device: a view of the port of the optical table that has the device's role as its
 * name.
 */
public abstract class TableDevice implements Device {
  protected final OpticalTable table;
  protected final String port;
  private final Identity identity;
  private @Nullable Size size;

  protected TableDevice(DriverContext context) {
    table = context.table();
    port = context.role();
    identity = table.unit(port);
  }

  @Override
  public final Identity identity() {
    return identity;
  }

  /** The port's size in pixels, for devices that have one. */
  public final Size size() {
    if (size == null) {
      size = table.size(port);
    }
    return size;
  }

  @Override
  public void close() {}
}
