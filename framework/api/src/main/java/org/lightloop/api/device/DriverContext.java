package org.lightloop.api.device;

import org.osgi.annotation.versioning.ProviderType;

/** What the bench tells a driver that it opens. */
@ProviderType
public interface DriverContext {
  /** The device's name in the bench file, such as {@code slm}. */
  String role();

  /** The bench's seed, from which a simulated table draws its errors. */
  long seed();

  /**
   * The bench's simulated optics, in this process or another.
   *
   * @throws DeviceException if the bench has no table
   */
  OpticalTable table();
}
