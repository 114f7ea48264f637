package org.lightloop.api.device;

import org.osgi.annotation.versioning.ConsumerType;

/** Holds an 8-bit picture, as a phase SLM or an LCD does. */
@ConsumerType
public interface GreyDisplay extends Capability {
  Size size();

  /** Blocks until the picture has settled. */
  @Replayed
  void show(GreyFrame picture);
}
