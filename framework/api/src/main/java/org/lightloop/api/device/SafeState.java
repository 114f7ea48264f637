package org.lightloop.api.device;

import java.util.ArrayList;
import java.util.List;

/** Light off, outputs at zero, nothing moving, nothing shown. Limits do not apply to it. */
public final class SafeState {
  private SafeState() {}

  /** Tries every step, whatever becomes of the others. */
  public static void enter(Device device) {
    List<Runnable> steps = new ArrayList<>();
    if (device instanceof LightSource light) {
      steps.add(() -> light.setLevel(0));
    }
    if (device instanceof VoltageSource source) {
      steps.add(() -> source.setVoltages(new double[source.channels()]));
    }
    if (device instanceof Positioner stage) {
      steps.add(stage::stop);
    }
    if (device instanceof BinaryDisplay display) {
      steps.add(display::blank);
    }
    RuntimeException first = null;
    for (Runnable step : steps) {
      try {
        step.run();
      } catch (RuntimeException e) {
        first = first == null ? e : first;
      }
    }
    if (first != null) {
      throw first;
    }
  }

  /** Whether the capability puts out power, so that the safe state undoes what it was set to. */
  public static boolean isSource(Class<?> capability) {
    return LightSource.class.isAssignableFrom(capability)
        || VoltageSource.class.isAssignableFrom(capability);
  }
}
