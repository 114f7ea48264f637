package org.lightloop.link;

import org.lightloop.api.device.DeviceException;
import org.osgi.annotation.versioning.ProviderType;

/** A stream of bytes to and from an instrument. Every failure is a {@link DeviceException}. */
@ProviderType
public interface Link extends AutoCloseable {
  void write(byte[] bytes);

  /** Waits for at least one byte, and returns how many came; 0 once the deadline has passed. */
  int read(byte[] into, Deadline deadline);

  /** Whether bytes have come that nobody has read. Does not wait. */
  boolean hasInput();

  @Override
  void close();
}
