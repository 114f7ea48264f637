package org.lightloop.api.device;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * An open device. It also implements one or more {@link Capability} interfaces.
 *
 * <p>The runtime makes one call at a time, under a deadline, and cancels a call by interrupting it.
 * A call that fails throws {@link DeviceException}.
 */
@ConsumerType
public interface Device extends AutoCloseable {
  Identity identity();

  /** Releases the device and every thread that the driver started. Called once. */
  @Override
  void close();
}
