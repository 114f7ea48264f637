package org.lightloop.api.device;

import org.osgi.annotation.versioning.ConsumerType;

/** A laser or lamp. Its safe state is level 0. */
@ConsumerType
public interface LightSource extends Capability {
  /** Sets the power, from 0 (off) to 1 (full). Blocks until it is reached. */
  @Replayed
  void setLevel(@Limited("level") double level);
}
