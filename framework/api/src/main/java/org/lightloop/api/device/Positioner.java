package org.lightloop.api.device;

import org.osgi.annotation.versioning.ConsumerType;

/** A rotation or translation stage. Positions are in degrees or millimetres. */
@ConsumerType
public interface Positioner extends Capability {
  /** Blocks until the stage rests at {@code position}. */
  @Replayed
  void moveTo(@Limited("position") double position);

  double position();

  /** Halts any motion. This is the safe state. */
  void stop();
}
