package org.lightloop.model.spiking;

import java.util.List;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.BinaryDisplay;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.EventSensor;
import org.lightloop.api.device.GreyDisplay;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.LightSource;
import org.lightloop.api.device.Size;
import org.lightloop.api.model.LightReading;
import org.lightloop.api.model.Rig;
import org.lightloop.compute.kernel.FreeSpace;
import org.lightloop.compute.kernel.Propagator;

/**
 * The one DMD, SLM, threshold light and event sensor that every layer uses in turn: the paper's
 * spike-based diffractive processing unit.
 */
final class OpticalUnit implements Rig {
  private static final String DMD = "dmd";
  private static final String SLM = "slm";
  private static final String LIGHT = "threshold";
  private static final String SENSOR = "sensor";

  /** The reference search covers this many halvings of the light, from full power down. */
  private static final double SEARCH_OCTAVES = 10;

  private static final int SEARCH_STEPS = 12;

  private final FreeSpace space;
  private final Propagator propagator;
  private final double lightFullScale;
  private final FittedGeometry geometry;

  OpticalUnit(S2nnSettings settings) {
    space = settings.freeSpace();
    propagator = new Propagator(space);
    lightFullScale = settings.lightFullScale();
    geometry = new FittedGeometry(space);
  }

  FreeSpace space() {
    return space;
  }

  Propagator propagator() {
    return propagator;
  }

  FittedGeometry geometry() {
    return geometry;
  }

  /** The highest threshold that a layer may learn. It leaves the light room to follow drift. */
  double highestThreshold() {
    return 0.75 * lightFullScale;
  }

  @Override
  public String name() {
    return "diffractive unit";
  }

  @Override
  public List<DeviceNeed> needs() {
    return List.of(
        new DeviceNeed(DMD, BinaryDisplay.class),
        new DeviceNeed(SLM, GreyDisplay.class),
        new DeviceNeed(LIGHT, LightSource.class),
        new DeviceNeed(SENSOR, EventSensor.class));
  }

  /**
   * Shows each pattern through the mask and returns the pixels whose light passed the threshold.
   */
  List<BitFrame> expose(
      Devices devices, GreyFrame mask, double threshold, List<BitFrame> patterns) {
    EventSensor sensor = devices.get(SENSOR, EventSensor.class);
    devices.get(SLM, GreyDisplay.class).show(mask);
    // The threshold light resets each pixel's reference level; it fires one contrast step above.
    devices
        .get(LIGHT, LightSource.class)
        .setLevel(Math.min(1, threshold / (1 + sensor.contrast()) / lightFullScale));
    sensor.arm(devices.measurement(), patterns.size());
    devices.get(DMD, BinaryDisplay.class).play(devices.measurement(), patterns);
    List<BitFrame> spikes = sensor.readSpikes(devices.measurement());
    if (spikes.size() != patterns.size()) {
      throw new DeviceException(
          "the sensor gave " + spikes.size() + " frames for " + patterns.size() + " patterns");
    }
    return spikes;
  }

  @Override
  public int referenceExposures() {
    return SEARCH_STEPS;
  }

  /** Finds by bisection the threshold at which half the pixels fire, with every mirror on. */
  @Override
  public LightReading readLight(Devices devices) {
    Size window = space.window();
    requireWindow(DMD, devices.get(DMD, BinaryDisplay.class).size());
    requireWindow(SLM, devices.get(SLM, GreyDisplay.class).size());
    requireWindow(SENSOR, devices.get(SENSOR, EventSensor.class).size());
    BitFrame allOn = BitFrame.dark(window);
    IntStream.range(0, window.pixels()).forEach(allOn::turnOn);
    GreyFrame flat = new GreyFrame(window, new byte[window.pixels()]);
    double low = -SEARCH_OCTAVES;
    double high = 0;
    for (int step = 0; step < SEARCH_STEPS; step++) {
      double middle = (low + high) / 2;
      BitFrame fired =
          expose(devices, flat, lightFullScale * StrictMath.pow(2, middle), List.of(allOn))
              .getFirst();
      if (2 * fired.countOn() > window.pixels()) {
        low = middle;
      } else {
        high = middle;
      }
    }
    LightReading.Condition condition =
        low == -SEARCH_OCTAVES
            ? LightReading.Condition.DARK
            : high == 0 ? LightReading.Condition.SATURATED : LightReading.Condition.GOOD;
    return new LightReading(lightFullScale * StrictMath.pow(2, (low + high) / 2), condition);
  }

  private void requireWindow(String role, Size size) {
    if (!size.equals(space.window())) {
      throw new BadInputException(
          "model.window is %s pixels, but the bench's '%s' has %s; give both the same window"
              .formatted(space.window(), role, size));
    }
  }
}
