package org.lightloop.model.encoder.bench;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.lightloop.api.device.BinaryDisplay;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Camera;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.GreyDisplay;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.LightSource;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.Positioner;
import org.lightloop.api.device.VoltageSource;

/** The bench during one measurement. It starts with both LCDs as they were. */
public final class Optics {
  /** Leaves room to make up for a light that has faded. */
  private static final double LIGHT_LEVEL = 0.8;

  private final Devices devices;
  private final Exposures exposures;
  private final Layout layout;
  private final double level;

  /**
   * Sets the cameras and the intensifier's gain.
   *
   * @param lightGain how bright the lights have become, which their level makes up for
   */
  public Optics(Devices devices, Exposures exposures, double volts, double lightGain) {
    this.devices = devices;
    this.exposures = exposures;
    this.layout = Layout.of(devices);
    this.level = Math.min(1, LIGHT_LEVEL / lightGain);
    for (Tap tap : Tap.values()) {
      camera(tap).setExposure(exposures.seconds()[tap.ordinal()]);
    }
    camera(Tap.FIRST_LCD).setBinning(layout.first().pitch());
    devices.get(Roles.INTENSIFIER, VoltageSource.class).setVoltages(new double[] {volts});
  }

  public Layout layout() {
    return layout;
  }

  public void showFirst(GreyFrame mask) {
    devices.get(Roles.LCD1, GreyDisplay.class).show(mask);
  }

  public void showSecond(GreyFrame mask) {
    devices.get(Roles.LCD2, GreyDisplay.class).show(mask);
  }

  /** Makes the first monitor give every pixel of the LCD, not one for each neuron. */
  public void resolvePixels() {
    camera(Tap.FIRST_LCD).setBinning(1);
  }

  /** Shows grey pictures on the DMD, and gives each camera's frames. */
  public Map<Tap, Frames> expose(List<float[]> pictures, Tap... taps) {
    devices.get(Roles.LIGHT, LightSource.class).setLevel(level);
    // A picture that is shown several times is turned into mirrors once.
    Map<float[], BitFrame> halftones = new IdentityHashMap<>();
    return trigger(
        pictures.stream().map(each -> halftones.computeIfAbsent(each, layout::halftone)).toList(),
        taps);
  }

  public Frames expose(List<float[]> pictures, Tap tap) {
    return Objects.requireNonNull(expose(pictures, new Tap[] {tap}).get(tap));
  }

  /**
   * Takes a frame of the scene at each pose. The DMD stays dark, and only triggers the camera.
   *
   * @param poses each a slot of the sign changer and an angle in degrees
   */
  public Frames look(List<float[]> poses, Tap tap) {
    LightSource lamp = devices.get(Roles.LAMP, LightSource.class);
    List<BitFrame> dark = List.of(layout.halftone(new float[layout.first().weightsEach()]));
    List<float[]> counts = new ArrayList<>();
    boolean saturated = false;
    lamp.setLevel(level);
    for (float[] pose : poses) {
      devices.get(Roles.CHANGER, Positioner.class).moveTo(pose[0]);
      devices.get(Roles.TURNTABLE, Positioner.class).moveTo(pose[1]);
      Frames one = Objects.requireNonNull(trigger(dark, tap).get(tap));
      counts.addAll(one.counts());
      saturated |= one.saturated();
    }
    lamp.setLevel(0);
    return new Frames(tap, counts, saturated);
  }

  private Map<Tap, Frames> trigger(List<BitFrame> patterns, Tap... taps) {
    Measurement measurement = devices.measurement();
    for (Tap tap : taps) {
      camera(tap).arm(measurement, patterns.size());
    }
    devices.get(Roles.DMD, BinaryDisplay.class).play(measurement, patterns);
    Map<Tap, Frames> frames = new EnumMap<>(Tap.class);
    for (Tap tap : taps) {
      frames.put(
          tap,
          Frames.of(tap, camera(tap).readFrames(measurement), exposures.black()[tap.ordinal()]));
    }
    return frames;
  }

  private Camera camera(Tap tap) {
    return devices.get(tap.role(), Camera.class);
  }
}
