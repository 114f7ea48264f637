package org.lightloop.testkit.device;

import java.util.function.Consumer;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.GreyDisplay;
import org.lightloop.api.device.OpticalTable;

/** The checks of the suite, and the devices that each concerns. */
enum Check {
  REOPENING("opens, closes and reopens", LifeCycle::reopens),
  CANCELLED_CALL("gives up a call at its deadline", Disturbances::cancelledCall),
  CANCELLED_OPENING("gives up opening when cancelled", Disturbances::cancelledOpening),
  UNPLUGGING("fails when unplugged in mid-call", Disturbances::unplugging),
  SAFE_STATE("reaches its safe state", Outputs::safeState),
  FRESH_OUTPUT("puts out what was last set", Outputs::fresh),
  FRESH_READING("reads nothing stale after a change", Readings::fresh),
  THREADS("leaves no thread", LifeCycle::leavesNoThread),
  FILES("leaves no open file", LifeCycle::leavesNoFile),
  NATIVE_MEMORY("leaves no native memory", LifeCycle::leavesNoNativeMemory),
  SWAP("lets go of its classes after a swap", LifeCycle::unloads);

  private final String title;
  private final Consumer<Trial> body;

  Check(String title, Consumer<Trial> body) {
    this.title = title;
    this.body = body;
  }

  String title() {
    return title;
  }

  void run(Trial trial) {
    body.accept(trial);
  }

  boolean concerns(Device device) {
    return switch (this) {
      case UNPLUGGING -> !(device instanceof OpticalTable);
      case SAFE_STATE -> Outputs.hasSafeState(device);
      case FRESH_OUTPUT -> Outputs.hasSafeState(device) || device instanceof GreyDisplay;
      case FRESH_READING -> Readings.isSensor(device);
      default -> true;
    };
  }
}
