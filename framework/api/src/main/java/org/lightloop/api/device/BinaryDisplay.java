package org.lightloop.api.device;

import java.util.List;
import org.lightloop.api.BadInputException;
import org.osgi.annotation.versioning.ConsumerType;

/** Shows sequences of binary patterns and triggers the sensors for each, as a DMD does. */
@ConsumerType
public interface BinaryDisplay extends Capability {
  Size size();

  /** Shows each pattern once, in order, then goes dark. Blocks until the last has been shown. */
  void play(Measurement measurement, List<BitFrame> patterns);

  /** The patterns a second that {@link #play} shows; 0 for a display that keeps no set rate. */
  default double frameRate() {
    return 0;
  }

  /**
   * Like {@link #play}, at this many patterns a second. Later sequences are not affected.
   *
   * @throws BadInputException if the display cannot keep this rate
   */
  default void playAt(Measurement measurement, double frameRate, List<BitFrame> patterns) {
    throw new BadInputException("this display cannot change its frame rate");
  }

  /** Stops any sequence and goes dark. This is the safe state. */
  void blank();
}
