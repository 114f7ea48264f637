package org.lightloop.testkit.device;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.SafeState;
import org.opentest4j.TestAbortedException;

/** Silent and unplugged instruments. The runtime enforces a deadline by interrupting the call. */
final class Disturbances {
  private static final long RETRY_NANOS = 100_000_000;

  private Disturbances() {}

  static void cancelledCall(Trial trial) {
    Device device = trial.open();
    trial.run("a call", () -> trial.exercise(device));
    boolean silent = trial.fixture.stall();
    AtomicBoolean cancelled = new AtomicBoolean();
    Call call =
        trial.start(
            "an interrupted call",
            () -> {
              do {
                trial.exercise(device);
                assertFalse(
                    silent && Readings.isSensor(device), "a silent instrument gave a reading");
              } while (!cancelled.get());
            });
    call.underWay();
    cancelled.set(true);
    call.interrupt();
    call.ends(silent ? Call.GRACE : trial.fixture.patience());

    // As the runtime does: the safe state under a deadline of its own, then a new connection.
    Call safety = trial.start("an interrupted safe state", () -> SafeState.enter(device));
    if (silent) {
      safety.underWay().interrupt();
    }
    safety.ends(silent ? Call.GRACE : trial.fixture.patience());
    Call closing = trial.start("closing a silent instrument", trial::closeHere);
    closing.underWay().interrupt();
    closing.ends(silent ? Call.GRACE : trial.fixture.patience());
    recovers(trial);
  }

  static void cancelledOpening(Trial trial) {
    // Classes and libraries, which no interrupt can hurry, were loaded when the checks were chosen.
    boolean silent = trial.fixture.stall();
    Call opening = trial.start("an interrupted opening", () -> trial.openHere(trial.driverType));
    opening.underWay().interrupt();
    opening.ends(silent ? Call.GRACE : trial.fixture.patience());
    trial.fixture.restore();
    trial.closeDevice();
    recovers(trial);
  }

  static void unplugging(Trial trial) {
    Device device = trial.open();
    trial.run("a call", () -> trial.exercise(device));
    trial.fixture.stall();
    AtomicBoolean over = new AtomicBoolean();
    Call calls =
        trial.start(
            "calling an unplugged instrument",
            () -> {
              while (!over.get()) {
                trial.exercise(device);
              }
            });
    try {
      calls.underWay();
      trial.fixture.unplug();
      calls.ends(trial.fixture.patience());
    } catch (TestAbortedException skipped) {
      over.set(true);
      trial.fixture.restore();
      calls.ends(trial.fixture.patience());
      throw skipped;
    } finally {
      over.set(true);
    }
    trial.start("closing an unplugged instrument", trial::closeHere).ends(trial.fixture.patience());
    assertFalse(opens(trial), "an unplugged instrument was opened");
    trial.fixture.restore();
    long deadline = System.nanoTime() + trial.fixture.patience().toNanos();
    while (!opens(trial)) {
      assertTrue(System.nanoTime() < deadline, "it cannot be opened after it is plugged in again");
      LockSupport.parkNanos(RETRY_NANOS);
    }
    trial.closeDevice();
    recovers(trial);
  }

  private static boolean opens(Trial trial) {
    Call opening = trial.start("opening", () -> trial.openHere(trial.driverType));
    return opening.ends(trial.fixture.patience()).isEmpty();
  }

  private static void recovers(Trial trial) {
    trial.fixture.restore();
    trial.requireNothingHeld();
    Device again = trial.open();
    trial.run("a call after reopening", () -> trial.exercise(again));
  }
}
