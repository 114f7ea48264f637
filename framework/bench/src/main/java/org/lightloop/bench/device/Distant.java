package org.lightloop.bench.device;

import java.util.Optional;

/** A device in another process, which can be lost, or go to its safe state, between calls. */
public interface Distant {
  /** Why it is known to be lost. Does not block. */
  Optional<Fault> loss();

  /** Returns only if the device has kept its state until now. */
  void confirm();
}
