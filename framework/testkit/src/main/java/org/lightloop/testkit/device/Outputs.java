package org.lightloop.testkit.device;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.lightloop.api.device.BinaryDisplay;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.GreyDisplay;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.LightSource;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.Positioner;
import org.lightloop.api.device.SafeState;
import org.lightloop.api.device.Size;
import org.lightloop.api.device.VoltageSource;

/** Checks of what a device puts out: light, voltages, positions and pictures. */
final class Outputs {
  private Outputs() {}

  static boolean hasSafeState(Device device) {
    return SafeState.isSource(device.getClass())
        || device instanceof Positioner
        || device instanceof BinaryDisplay;
  }

  /** Sets every output to a value that follows from the measurement's id. */
  static void drive(Device device, Fixture fixture, Measurement measurement) {
    if (fixture.drive().isEmpty()) {
      SafeState.enter(device);
      return;
    }
    if (device instanceof LightSource light) {
      light.setLevel(value(fixture, measurement.id()));
    }
    if (device instanceof VoltageSource source) {
      source.setVoltages(volts(source, fixture, measurement));
    }
    if (device instanceof Positioner stage) {
      stage.moveTo(value(fixture, measurement.id()));
      assertTrue(Double.isFinite(stage.position()), "the position is not a number");
    }
    if (device instanceof GreyDisplay display) {
      display.show(picture(display.size(), measurement));
    }
    if (device instanceof BinaryDisplay display) {
      display.play(measurement, patterns(display.size(), measurement));
    }
  }

  static void fresh(Trial trial) {
    Device device = trial.open();
    Fixture fixture = trial.fixture;
    for (int round = 0; round < 3; round++) {
      Measurement measurement = trial.nextMeasurement();
      trial.run(
          "setting the outputs",
          () -> {
            drive(device, fixture, measurement);
            requirePutOut(device, fixture, measurement);
          });
    }
  }

  static void safeState(Trial trial) {
    Fixture fixture = trial.fixture;
    Device device = trial.open();
    assertTrue(fixture.isSafe(), "opening switched on or moved something");
    for (int round = 0; round < 2; round++) {
      trial.run("a call", () -> trial.exercise(device));
      assertFalse(
          SafeState.isSource(device.getClass()) && fixture.isSafe(), "the output never came on");
      requireSafe(trial, device, "after a call");
    }

    fixture.stall();
    Call call = trial.start("an interrupted call", () -> trial.exercise(device));
    call.underWay().interrupt();
    call.ends(fixture.patience());
    fixture.restore();
    // A driver may refuse to go on here. The runtime then reopens it to make it safe.
    if (trial
        .start("the safe state", () -> SafeState.enter(device))
        .ends(fixture.patience())
        .isEmpty()) {
      assertTrue(fixture.isSafe(), "not safe after a cancelled call");
      trial.start("a call", () -> trial.exercise(device)).ends(fixture.patience());
    }
    trial.closeDevice();
    requireSafe(trial, trial.open(), "when an earlier driver had left it on");
  }

  private static void requireSafe(Trial trial, Device device, String when) {
    trial.run("the safe state", () -> SafeState.enter(device));
    assertTrue(trial.fixture.isSafe(), "not safe " + when);
  }

  private static void requirePutOut(Device device, Fixture fixture, Measurement measurement) {
    String stale = "the call returned, but the instrument puts out something else";
    if (device instanceof VoltageSource source) {
      double[] outputs = fixture.outputs();
      assertArrayEquals(volts(source, fixture, measurement), outputs, fixture.tolerance(), stale);
    } else if (device instanceof LightSource || device instanceof Positioner) {
      double output = fixture.outputs()[0];
      assertEquals(value(fixture, measurement.id()), output, fixture.tolerance(), stale);
    }
    if (device instanceof Positioner stage) {
      assertEquals(fixture.outputs()[0], stage.position(), fixture.tolerance(), "wrong position");
    }
    if (device instanceof GreyDisplay display) {
      assertArrayEquals(
          picture(display.size(), measurement).levels(), fixture.picture().levels(), stale);
    }
    if (device instanceof BinaryDisplay display) {
      assertArrayEquals(
          patterns(display.size(), measurement).stream().map(BitFrame::words).toArray(),
          fixture.patterns().stream().map(BitFrame::words).toArray(),
          stale);
    }
  }

  private static double value(Fixture fixture, long step) {
    return fixture.drive().orElse(0) / (1 + step % 2);
  }

  private static double[] volts(VoltageSource source, Fixture fixture, Measurement measurement) {
    double[] volts = new double[source.channels()];
    Arrays.setAll(volts, channel -> value(fixture, measurement.id() + channel));
    return volts;
  }

  private static GreyFrame picture(Size size, Measurement measurement) {
    byte[] levels = new byte[size.pixels()];
    new SplittableRandom(measurement.id()).nextBytes(levels);
    return new GreyFrame(size, levels);
  }

  private static List<BitFrame> patterns(Size size, Measurement measurement) {
    SplittableRandom random = new SplittableRandom(measurement.id());
    List<BitFrame> patterns = List.of(BitFrame.dark(size), BitFrame.dark(size));
    for (BitFrame pattern : patterns) {
      random.ints(Math.ceilDiv(size.pixels(), 16), 0, size.pixels()).forEach(pattern::turnOn);
    }
    return patterns;
  }
}
