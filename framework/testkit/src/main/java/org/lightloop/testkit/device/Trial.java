package org.lightloop.testkit.device;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.SafeState;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.testkit.Prerequisites;

/** One check's driver and fixture. Whatever happens, it leaves the device safe and closed. */
final class Trial implements AutoCloseable {
  /** Makes a driver of a class or of a copy of that class. */
  interface Maker {
    Driver<?> make(Class<?> type) throws ReflectiveOperationException;
  }

  final Class<?> driverType;
  final Fixture fixture;

  private final Maker maker;
  private final AtomicInteger rounds = new AtomicInteger();
  private ThreadGroup group = Thread.currentThread().getThreadGroup();
  private volatile @Nullable Device device;

  Trial(Class<?> driverType, Maker maker, Fixture fixture) {
    this.driverType = driverType;
    this.maker = maker;
    this.fixture = fixture;
  }

  /** From now on, threads that the driver starts are in the returned group. */
  ThreadGroup watchThreads() {
    group = new ThreadGroup("driver under test");
    return group;
  }

  Call start(String what, Runnable code) {
    return new Call(what, group, code);
  }

  void run(String what, Runnable code) {
    start(what, code).succeeds(fixture.patience());
  }

  Device open() {
    run("opening", () -> openHere(driverType));
    return Objects.requireNonNull(device, "the driver opened nothing");
  }

  void closeDevice() {
    run("closing", this::closeHere);
  }

  /** Opens, uses and closes a device on the caller's thread. */
  void cycleHere(Class<?> type) {
    Device opened = openHere(type);
    exercise(opened);
    SafeState.enter(opened);
    closeHere();
  }

  Device openHere(Class<?> type) {
    Device opened;
    try {
      opened = open(maker.make(type));
    } catch (ReflectiveOperationException e) {
      throw new AssertionError("cannot construct " + type.getName(), e);
    }
    device = opened;
    fixture.prepare(opened);
    return opened;
  }

  void closeHere() {
    Device open = device;
    device = null;
    if (open != null) {
      open.close();
    }
  }

  /** One round of ordinary calls, with other values than the round before. */
  void exercise(Device target) {
    Measurement measurement = nextMeasurement();
    Outputs.drive(target, fixture, measurement);
    Readings.take(target, fixture, measurement);
    fixture.exercise(target, measurement);
  }

  Measurement nextMeasurement() {
    return new Measurement(Measurement.Purpose.PREFLIGHT, rounds.getAndIncrement(), 0, 0);
  }

  void requireNothingHeld() {
    assertTrue(
        Call.within(fixture.patience(), () -> fixture.held() == 0),
        () -> "the closed driver still holds " + fixture.held() + " of the instrument's handles");
  }

  @Override
  public void close() {
    try (fixture) {
      fixture.restore();
      Device open = device;
      if (open != null) {
        try {
          start("the safe state", () -> SafeState.enter(open)).ends(fixture.patience());
        } finally {
          start("closing", this::closeHere).ends(fixture.patience());
        }
      }
    }
  }

  private <S extends Record> Device open(Driver<S> driver) {
    SettingTree settings = SettingTree.parse(fixture.settings(), "settings", Prerequisites.root());
    return driver.open(settings.bind(driver.settingsType()), fixture.context());
  }
}
