package org.lightloop.device.kdc101;

import java.util.Optional;

/**
 * A status block. Sources disagree on which bit of a pair means forward, so no direction is read.
 */
record Status(int counts, int bits) {
  private static final int MOVING_JOGGING_OR_HOMING = 0x2f0;
  private static final int HOMED = 0x400;
  private static final int MOTION_ERROR = 0x4000;
  private static final int CURRENT_LIMIT = 0x100_0000;
  private static final int ERROR = 0x4000_0000;

  static Status of(Reply reply) {
    return new Status(reply.counts(), reply.data().getInt(10));
  }

  boolean isMoving() {
    return (bits & MOVING_JOGGING_OR_HOMING) != 0;
  }

  boolean isHomed() {
    return (bits & HOMED) != 0;
  }

  Optional<String> trouble() {
    if ((bits & MOTION_ERROR) != 0) {
      return Optional.of("a motion error; is the stage blocked?");
    } else if ((bits & CURRENT_LIMIT) != 0 && !isMoving()) {
      return Optional.of("its current limit; is the stage blocked?");
    }
    return (bits & ERROR) != 0 ? Optional.of("an error") : Optional.empty();
  }
}
