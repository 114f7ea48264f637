package org.lightloop.api.device;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** Shows sequences of binary patterns and triggers the sensors for each, as a DMD does. */
@ConsumerType
public interface BinaryDisplay extends Capability {
  Size size();

  /** Shows each pattern once, in order, then goes dark. Blocks until the last has been shown. */
  void play(Measurement measurement, List<BitFrame> patterns);

  /** Stops any sequence and goes dark. This is the safe state. */
  void blank();
}
