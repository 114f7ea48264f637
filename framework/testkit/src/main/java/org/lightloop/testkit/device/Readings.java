package org.lightloop.testkit.device;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.lightloop.api.device.Camera;
import org.lightloop.api.device.CameraFrame;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.EventSensor;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.PowerMeter;

/** Checks of what a sensor reads. Each frame or reading is reduced to its total brightness. */
final class Readings {
  private static final int FRAMES = 2;

  private Readings() {}

  static boolean isSensor(Device device) {
    return device instanceof Camera
        || device instanceof EventSensor
        || device instanceof PowerMeter;
  }

  /** Arms, triggers and reads. A device that is no sensor gives nothing. */
  static List<Double> take(Device device, Fixture fixture, Measurement measurement) {
    arm(device, fixture, measurement);
    List<Double> totals = new ArrayList<>();
    if (device instanceof Camera camera) {
      totals.addAll(all(camera.readFrames(measurement).stream().map(Readings::total)));
    }
    if (device instanceof EventSensor sensor) {
      totals.addAll(all(sensor.readSpikes(measurement).stream().map(f -> (double) f.countOn())));
    }
    if (device instanceof PowerMeter meter) {
      if (meter.bufferLength() >= FRAMES) {
        totals.add(Arrays.stream(meter.readTriggered(measurement)).sum() / FRAMES);
      }
      totals.add(Arrays.stream(meter.readWatts(measurement)).sum());
    }
    assertTrue(totals.stream().allMatch(Double::isFinite), "a reading is not a number");
    return totals;
  }

  static void fresh(Trial trial) {
    Device device = trial.open();
    double dark = Collections.max(look(trial, device, false));
    double bright = Collections.min(look(trial, device, true));
    assertTrue(bright > dark, "a bright scene after a dark one read as dark: a stale reading");
    double middle = (dark + bright) / 2;
    requireScene(look(trial, device, false), false, middle, "after the scene changed");

    for (boolean lit : new boolean[] {true, false}) {
      trial.fixture.illuminate(!lit);
      trial.run("arming", () -> arm(device, trial.fixture, trial.nextMeasurement()));
      requireScene(look(trial, device, lit), lit, middle, "after frames that were never read");
    }

    trial.fixture.illuminate(true);
    if (trial.fixture.stall()) {
      Call late =
          trial.start(
              "a cancelled reading", () -> take(device, trial.fixture, trial.nextMeasurement()));
      late.underWay().interrupt();
      late.ends(trial.fixture.patience());
      trial.closeDevice();
      trial.fixture.restore();
      requireScene(look(trial, trial.open(), false), false, middle, "after a late answer");
    }
  }

  private static void arm(Device device, Fixture fixture, Measurement measurement) {
    switch (device) {
      case Camera camera -> camera.arm(measurement, FRAMES);
      case EventSensor sensor -> sensor.arm(measurement, FRAMES);
      case PowerMeter meter when meter.bufferLength() >= FRAMES -> meter.arm(measurement, FRAMES);
      default -> {
        return;
      }
    }
    fixture.trigger(measurement, FRAMES);
  }

  private static List<Double> look(Trial trial, Device device, boolean bright) {
    trial.fixture.illuminate(bright);
    List<Double> totals = new ArrayList<>();
    trial.run(
        "a reading", () -> totals.addAll(take(device, trial.fixture, trial.nextMeasurement())));
    return totals;
  }

  private static void requireScene(
      List<Double> totals, boolean bright, double middle, String when) {
    assertTrue(
        totals.stream().allMatch(total -> total > middle == bright),
        () -> "a stale reading " + when + ": " + totals + ", where bright is above " + middle);
  }

  private static List<Double> all(Stream<Double> frames) {
    List<Double> totals = frames.toList();
    assertEquals(FRAMES, totals.size(), "the frames that came of those armed");
    return totals;
  }

  private static double total(CameraFrame frame) {
    long sum = 0;
    for (short count : frame.counts()) {
      sum += Short.toUnsignedInt(count);
    }
    return sum;
  }
}
