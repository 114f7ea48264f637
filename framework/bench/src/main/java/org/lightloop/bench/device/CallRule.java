package org.lightloop.bench.device;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.HashMap;
import java.util.Map;
import org.lightloop.api.device.Limited;
import org.lightloop.api.device.Replayed;
import org.lightloop.bench.definition.DeviceDefinition;

/**
 * What a capability's annotations ask of one method.
 *
 * @param quantities the name of each {@link Limited} parameter, by position
 */
record CallRule(boolean replayed, Map<Integer, String> quantities) {
  static CallRule of(Method method) {
    Map<Integer, String> quantities = new HashMap<>();
    Parameter[] parameters = method.getParameters();
    for (int i = 0; i < parameters.length; i++) {
      Limited limited = parameters[i].getAnnotation(Limited.class);
      if (limited != null) {
        quantities.put(i, limited.value());
      }
    }
    return new CallRule(method.isAnnotationPresent(Replayed.class), quantities);
  }

  /** Checks the arguments. Arrays are copied first, so that what is checked is what is sent. */
  void enforce(DeviceDefinition device, Object[] arguments) {
    quantities.forEach(
        (index, quantity) -> {
          if (arguments[index] instanceof double[] values) {
            double[] copy = values.clone();
            arguments[index] = copy;
            for (double value : copy) {
              device.limits().require(device.role(), quantity, value);
            }
          } else {
            double value = ((Number) arguments[index]).doubleValue();
            device.limits().require(device.role(), quantity, value);
          }
        });
  }
}
