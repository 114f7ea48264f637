package org.lightloop.api.device;

import org.lightloop.api.Plugin;
import org.osgi.annotation.versioning.ConsumerType;

/** Opens one kind of device. Register it as a Declarative Services component. */
@ConsumerType
public interface Driver<S extends Record> extends Plugin<S> {
  /**
   * Connects to the device. Called on a thread of the runtime, under a deadline, and only after the
   * previous driver of this device was closed. May block; must give up when interrupted.
   *
   * @throws DeviceException if the device cannot be reached; the runtime tries again later
   */
  Device open(S settings, DriverContext context);
}
