package org.lightloop.model.spiking.bench;

import java.util.List;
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

/** The unit's devices during one measurement, in their own pixels. */
public record Unit(Devices devices) {
  public static final String DMD = "dmd";
  public static final String SLM = "slm";
  public static final String SENSOR = "sensor";
  private static final String LIGHT = "threshold";

  /** A bench need not have this role: its laser may be switched by hand. */
  private static final String LASER = "laser";

  public static final List<DeviceNeed> NEEDS =
      List.of(
          new DeviceNeed(DMD, BinaryDisplay.class),
          new DeviceNeed(SLM, GreyDisplay.class),
          new DeviceNeed(LIGHT, LightSource.class),
          new DeviceNeed(SENSOR, EventSensor.class));

  /** As a frame rate: whatever the DMD is set to. */
  public static final double OWN_RATE = 0;

  /** The paper's lowest rate, at which a sensor's readout loses nothing. */
  private static final double LEISURELY_RATE = 250;

  public Size dmd() {
    return devices.get(DMD, BinaryDisplay.class).size();
  }

  public Size slm() {
    return devices.get(SLM, GreyDisplay.class).size();
  }

  public Size sensor() {
    return devices.get(SENSOR, EventSensor.class).size();
  }

  public double contrast() {
    return devices.get(SENSOR, EventSensor.class).contrast();
  }

  /** 0 if the DMD keeps no set rate. */
  public double frameRate() {
    return devices.get(DMD, BinaryDisplay.class).frameRate();
  }

  /** The rate for set-up and reference frames, in which most of the sensor may fire. */
  public double leisurelyRate() {
    return Math.min(frameRate(), LEISURELY_RATE);
  }

  public boolean hasLaser() {
    return devices.has(LASER);
  }

  /** Shows a picture, and lights it with the laser at this share of its full power. */
  public void show(GreyFrame picture, double laserPower) {
    devices.get(SLM, GreyDisplay.class).show(picture);
    if (hasLaser()) {
      devices.get(LASER, LightSource.class).setLevel(laserPower);
    }
  }

  /** The spikes for each pattern, with the threshold light at {@code level}, or at most full. */
  public List<BitFrame> expose(double level, double frameRate, List<BitFrame> patterns) {
    EventSensor sensor = devices.get(SENSOR, EventSensor.class);
    BinaryDisplay dmd = devices.get(DMD, BinaryDisplay.class);
    devices.get(LIGHT, LightSource.class).setLevel(Math.min(1, level));
    sensor.arm(devices.measurement(), patterns.size());
    if (frameRate == OWN_RATE) {
      dmd.play(devices.measurement(), patterns);
    } else {
      dmd.playAt(devices.measurement(), frameRate, patterns);
    }
    List<BitFrame> spikes = sensor.readSpikes(devices.measurement());
    if (spikes.size() != patterns.size()) {
      throw new DeviceException(
          "the sensor gave " + spikes.size() + " frames for " + patterns.size() + " patterns");
    }
    return spikes;
  }
}
