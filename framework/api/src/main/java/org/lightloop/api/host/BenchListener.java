package org.lightloop.api.host;

import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.osgi.annotation.versioning.ConsumerType;

/** What a lease's holder is told. Called on the thread that measures, inside its call. */
@ConsumerType
public interface BenchListener {
  /** An attempt failed and will be repeated. */
  void discarded(Measurement attempt, String reason);

  /** The bench is safe and waits for something, which {@code reason} names. */
  void waiting(String reason);

  /** The wait is over. */
  void resumed();

  /** A device came back as another unit. Nothing is measured on it before this returns. */
  void identityChanged(String role, Identity before, Identity after);
}
