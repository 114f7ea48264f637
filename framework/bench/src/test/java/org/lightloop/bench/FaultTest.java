package org.lightloop.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.PowerMeter;
import org.lightloop.api.host.BenchLease;
import org.lightloop.api.host.MeasurementAbandonedException;
import org.lightloop.testkit.Eventually;

class FaultTest extends BenchFixture {
  private final Semaphore gate = new Semaphore(0);

  @AfterEach
  void releaseHungThreads() {
    gate.release(100);
  }

  @Test
  void aPassingFaultIsRetriedWithoutReopening() {
    hardware.fail("unit.readWatts", 1);
    assertEquals(1, read(lease())[1]);
    assertEquals(List.of("discarded 0: the device 'unit' failed in readWatts: unplugged"), told);
    assertEquals(1, hardware.count("unit.open"));
  }

  @Test
  void aLastingFaultReopensThenWaitsSafelyAndGoesOn() {
    BenchLease lease = lease();
    light(lease, 0.5);
    hardware.fail("unit.readWatts", 2);
    hardware.fail("unit.open", Integer.MAX_VALUE);
    var reading = inBackground(() -> read(lease));
    awaitTold("waiting: the device 'unit' failed in open: unplugged");
    assertEquals(0, hardware.level);
    assertTrue(state("unit").contains("\"state\":\"offline\",\"detail\":\"failed\""));
    hardware.before.clear();
    assertEquals(0.5, reading.join()[0]);
    assertEquals("resumed", told.getLast());
  }

  @Test
  void anErrorInADriverIsAFaultEvenIfTheRigSwallowsIt() {
    hardware.once(
        "unit.readWatts",
        () -> {
          throw new UnsatisfiedLinkError("libvendor");
        });
    double attempt =
        lease()
            .measure(
                FIRST,
                devices -> {
                  try {
                    return devices.get("unit", PowerMeter.class)
                        .readWatts(devices.measurement())[1];
                  } catch (DeviceException e) {
                    return -1.0;
                  }
                });
    assertEquals(1, attempt);
    assertTrue(wasTold("libvendor"));
  }

  @Test
  void aHungSourceIsReopenedAndItsLateCallIsUndone() {
    BenchLease lease = lease("devices.light.deadline=300ms");
    light(lease, 0.1);
    hardware.once("light.setLevel", gate::acquireUninterruptibly);
    light(lease, 0.7);
    assertTrue(wasTold("did not finish setLevel within its deadline of 0.3 s"));
    assertTrue(hardware.log.indexOf("light.close") < hardware.log.lastIndexOf("light.open"));
    light(lease, 0.2);
    gate.release();
    Eventually.holds("the late call", () -> benches.status().toString().contains("came back late"));
    assertEquals(0.7, hardware.level);
    assertEquals(0.2, read(lease)[0]);
  }

  @Test
  void hungThreadsDoNotPileUp() {
    BenchLease lease = lease("devices.unit.deadline=300ms");
    read(lease);
    hardware.before.put("unit.readWatts", gate::acquireUninterruptibly);
    var reading = inBackground(() -> read(lease));
    awaitTold("waiting: the driver of the device 'unit' is stuck in readWatts");
    assertEquals(3, gate.getQueueLength());
    hardware.before.clear();
    gate.release(3);
    assertTrue(reading.join()[1] >= 3);
  }

  @Test
  void aDeviceThatOpensTooLateIsClosedBeforeTheNextOpens() {
    BenchLease lease = lease("devices.light.deadline=300ms");
    hardware.once("light.open", gate::acquireUninterruptibly);
    var lit = inBackground(() -> light(lease, 0.5));
    awaitTold("stuck in open");
    gate.release();
    lit.join();
    assertEquals(
        List.of("light.open", "light.close", "light.open"),
        hardware.log.stream()
            .filter(entry -> entry.matches("light.(open|close)"))
            .limit(3)
            .toList());
  }

  @Test
  void abandonCancelsACallAndLeavesTheBenchSafe() {
    BenchLease lease = lease();
    light(lease, 0.5);
    hardware.once("unit.readWatts", this::blockUntilInterrupted);
    var reading = inBackground(() -> read(lease));
    Eventually.holds("the call", gate::hasQueuedThreads);
    lease.abandon();
    Throwable thrown = assertThrows(CompletionException.class, reading::join).getCause();
    assertTrue(thrown instanceof MeasurementAbandonedException);
    assertEquals(0, hardware.level);
    assertThrows(MeasurementAbandonedException.class, () -> read(lease));
    lease.proceed();
    assertEquals(0.5, read(lease)[0]);
  }

  @Test
  void shutdownCancelsACallAndLeavesTheBenchSafe() {
    BenchLease lease = lease();
    light(lease, 0.5);
    hardware.once("unit.readWatts", this::blockUntilInterrupted);
    var reading = inBackground(() -> read(lease));
    Eventually.holds("the call", gate::hasQueuedThreads);
    benches.close();
    assertEquals(0, hardware.level);
    assertEquals("table.close", hardware.log.getLast());
    assertThrows(CompletionException.class, reading::join);
  }

  @Test
  void closingEndsARigThatSleepsBetweenCalls() {
    BenchLease lease = lease();
    light(lease, 0.5);
    var sleeping =
        inBackground(
            () ->
                lease.measure(
                    FIRST,
                    _ -> {
                      blockUntilInterrupted();
                      return true;
                    }));
    Eventually.holds("the sleep", gate::hasQueuedThreads);
    lease.close();
    assertEquals(0, hardware.level);
    assertThrows(CompletionException.class, sleeping::join);
  }

  @Test
  void aDeviceThatTheRunDoesNotUseCannotStopIt() {
    hardware.fail("heater.open", Integer.MAX_VALUE);
    assertEquals(0, read(lease())[1]);
    assertTrue(state("heater").contains("unplugged"));
  }

  private void blockUntilInterrupted() {
    try {
      gate.acquire();
    } catch (InterruptedException e) {
      throw new DeviceException("interrupted", e);
    }
  }
}
