package org.lightloop.bench;

import java.time.Duration;
import org.lightloop.bench.device.DeviceStatus.Detail;
import org.lightloop.bench.device.Fault;

/** The faults of one measurement, and the answer to each: retry, then reopen, then wait. */
final class Setbacks {
  private static final int BEFORE_REOPENING = 2;
  private static final int BEFORE_WAITING = 4;
  private static final long FIRST_PAUSE_MILLIS = 10;
  private static final long LONGEST_PAUSE_MILLIS = 5_000;

  private int failures;
  private int pauses;

  void note(Fault fault) {
    pauses += isRoutine(fault) ? 0 : 1;
    failures += isRoutine(fault) || fault.needsWaiting() ? 0 : 1;
  }

  boolean callsForReopening(Fault fault) {
    return fault.detail() == Detail.FAILED && failures >= BEFORE_REOPENING;
  }

  boolean callsForWaiting(Fault fault) {
    return fault.needsWaiting() || (!isRoutine(fault) && isPersistent());
  }

  boolean isPersistent() {
    return failures >= BEFORE_WAITING;
  }

  Duration pauseAfter(Fault fault) {
    return switch (fault.detail()) {
      case CANCELLED -> Duration.ZERO;
      case SWAPPING -> Duration.ofMillis(LONGEST_PAUSE_MILLIS);
      default ->
          Duration.ofMillis(
              (long) Math.min(LONGEST_PAUSE_MILLIS, FIRST_PAUSE_MILLIS * Math.pow(3, pauses - 1)));
    };
  }

  private static boolean isRoutine(Fault fault) {
    return fault.detail() == Detail.CANCELLED || fault.detail() == Detail.SWAPPING;
  }
}
