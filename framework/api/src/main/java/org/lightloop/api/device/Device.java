package org.lightloop.api.device;

import java.util.Map;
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

  /**
   * What {@code device probe} adds to its output, or replaces there: text, numbers, booleans and
   * lists of those. An entry {@code reading} takes the place of the probe's own. May block; changes
   * nothing on the instrument.
   */
  default Map<String, Object> report() {
    return Map.of();
  }

  /** Releases the device and every thread that the driver started. Called once. */
  @Override
  void close();
}
