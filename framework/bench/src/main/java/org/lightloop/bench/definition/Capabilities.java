package org.lightloop.bench.definition;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lightloop.api.device.BinaryDisplay;
import org.lightloop.api.device.Camera;
import org.lightloop.api.device.Capability;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.EventSensor;
import org.lightloop.api.device.GreyDisplay;
import org.lightloop.api.device.LightSource;
import org.lightloop.api.device.Limited;
import org.lightloop.api.device.Positioner;
import org.lightloop.api.device.PowerMeter;
import org.lightloop.api.device.VoltageSource;

/** The capabilities of the API. */
public final class Capabilities {
  /** All but the optical table, which is for drivers alone. */
  public static final List<Class<? extends Capability>> OF_DEVICES =
      List.of(
          BinaryDisplay.class,
          Camera.class,
          EventSensor.class,
          GreyDisplay.class,
          LightSource.class,
          Positioner.class,
          PowerMeter.class,
          VoltageSource.class);

  private Capabilities() {}

  public static List<Class<? extends Capability>> of(Device device) {
    return OF_DEVICES.stream().filter(capability -> capability.isInstance(device)).toList();
  }

  static Set<String> quantitiesOf(List<Class<? extends Capability>> capabilities) {
    return capabilities.stream()
        .flatMap(capability -> Stream.of(capability.getMethods()))
        .flatMap(method -> Stream.of(method.getParameters()))
        .filter(parameter -> parameter.isAnnotationPresent(Limited.class))
        .map(parameter -> parameter.getAnnotation(Limited.class).value())
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
