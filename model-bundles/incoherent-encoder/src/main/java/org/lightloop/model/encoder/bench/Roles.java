package org.lightloop.model.encoder.bench;

import java.util.List;
import java.util.stream.Stream;
import org.lightloop.api.device.BinaryDisplay;
import org.lightloop.api.device.Camera;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.GreyDisplay;
import org.lightloop.api.device.LightSource;
import org.lightloop.api.device.Positioner;
import org.lightloop.api.device.VoltageSource;

/** The devices' names in a bench file. */
public final class Roles {
  static final String LIGHT = "light";
  static final String DMD = "dmd";
  static final String LCD1 = "lcd1";
  static final String INTENSIFIER = "intensifier";
  static final String LCD2 = "lcd2";
  static final String LAMP = "lamp";
  static final String TURNTABLE = "turntable";
  static final String CHANGER = "changer";

  /** The encoder with its DMD. */
  public static final List<DeviceNeed> ENCODER =
      List.of(
          new DeviceNeed(LIGHT, LightSource.class),
          new DeviceNeed(DMD, BinaryDisplay.class),
          new DeviceNeed(LCD1, GreyDisplay.class),
          new DeviceNeed(INTENSIFIER, VoltageSource.class),
          new DeviceNeed(LCD2, GreyDisplay.class),
          new DeviceNeed(Tap.FIRST_LCD.role(), Camera.class),
          new DeviceNeed(Tap.PHOSPHOR.role(), Camera.class),
          new DeviceNeed(Tap.OUTPUT.role(), Camera.class));

  /** The encoder and the scene in front of it. */
  public static final List<DeviceNeed> WITH_SCENE =
      Stream.concat(
              ENCODER.stream(),
              Stream.of(
                  new DeviceNeed(LAMP, LightSource.class),
                  new DeviceNeed(TURNTABLE, Positioner.class),
                  new DeviceNeed(CHANGER, Positioner.class)))
          .toList();

  private Roles() {}
}
