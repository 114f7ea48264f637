package org.lightloop.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.host.BenchLease;
import org.lightloop.api.host.SwapParticipant;
import org.lightloop.testkit.Eventually;

class SwapTest extends BenchFixture {
  @Test
  void theOldDriverClosesFirstAndTheNewOneGetsItsState() {
    BenchLease lease = lease();
    light(lease, 0.5);
    hardware.log.clear();
    swap("lamp");
    assertEquals(
        List.of("light.setLevel 0.0", "light.close", "light.open", "light.setLevel 0.0"),
        hardware.log);
    assertEquals(0.5, read(lease)[0]);
    assertEquals("2", lease.driverBundles().get("lamp"));
    assertEquals(List.of(), told);
  }

  @Test
  void theMeasurementInFlightFinishes() {
    BenchLease lease = lease();
    Semaphore gate = new Semaphore(0);
    hardware.once("unit.readWatts", gate::acquireUninterruptibly);
    var reading = inBackground(() -> read(lease));
    Eventually.holds("the call", gate::hasQueuedThreads);
    var hold = inBackground(() -> benches.hold(Set.of("unit")));
    gate.release();
    assertEquals(0, reading.join()[1]);
    hold.join().finish(true);
    assertTrue(hardware.log.indexOf("unit.readWatts") < hardware.log.indexOf("unit.close"));
  }

  @Test
  void aDriverThatCannotOpenRefusesTheSwap() {
    BenchLease lease = lease();
    light(lease, 0.5);
    SwapParticipant.Hold hold = benches.hold(Set.of("lamp"));
    var reading = inBackground(() -> read(lease));
    hardware.fail("light.open", 1);
    String refusal = assertThrows(DeviceException.class, hold::rebind).getMessage();
    assertEquals("on the bench 'lab', the device 'light' failed in open: unplugged", refusal);
    hold.letGo();
    hold.rebind();
    assertFalse(reading.isDone());
    hold.finish(false);
    assertEquals(0.5, reading.join()[0]);
  }

  @Test
  void theTableCanBeSwappedAndOldDriversLoseIt() {
    BenchLease lease = lease();
    light(lease, 0.5);
    OpticalTable old = hardware.contexts.get("unit").table();
    swap("optics");
    assertEquals(0.5, read(lease)[0]);
    assertEquals(2, hardware.count("unit.open"));
    assertThrows(DeviceException.class, () -> old.size("dmd"));
    assertEquals(Hardware.SIZE, hardware.contexts.get("unit").table().size("dmd"));
  }

  @Test
  void aDriverThatVanishesIsClosedAndWaitedFor() {
    BenchLease lease = lease();
    light(lease, 0.5);
    uninstall("lamp");
    assertEquals("light.close", hardware.log.getLast());
    assertEquals(0, hardware.level);
    var reading = inBackground(() -> read(lease));
    awaitTold("waiting: no installed bundle has the driver 'lamp'");
    assertTrue(state("light").contains("driver_missing"));
    install("lamp", "2");
    assertEquals(0.5, reading.join()[0]);
    assertTrue(wasTold("resumed"));
  }

  @Test
  void nothingOfTheOldDriverIsKept() {
    BenchLease lease = lease();
    ThreadLocal<Object> local = new ThreadLocal<>();
    List<WeakReference<Object>> left = new ArrayList<>();
    left.add(new WeakReference<>(installed.get("unit")));
    hardware.once(
        "unit.readWatts",
        () -> {
          DeviceException failure = new DeviceException("once");
          local.set(failure);
          left.add(new WeakReference<>(failure));
          throw failure;
        });
    read(lease);
    left.add(
        new WeakReference<>(
            benches
                .bench("lab")
                .devices()
                .find("unit")
                .orElseThrow()
                .connection()
                .orElseThrow()
                .device()));
    swap("unit");
    Eventually.holds(
        "collection",
        () -> {
          System.gc();
          return left.stream().allMatch(reference -> reference.refersTo(null));
        });
  }

  private void swap(String bundle) {
    SwapParticipant.Hold hold = benches.hold(Set.of(bundle));
    uninstall(bundle);
    install(bundle, "2");
    hold.rebind();
    hold.finish(true);
  }
}
