package org.lightloop.testkit.device;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Measurement;
import org.opentest4j.TestAbortedException;

/**
 * The far side of a driver: a stand-in for the instrument that the suite can watch and disturb.
 * Override what concerns the device's capabilities. A check that needs a method which is not
 * overridden is skipped, and names the method.
 */
public interface Fixture extends AutoCloseable {
  /** The driver's settings as {@code key=value}. Make its own time-outs long, such as a minute. */
  List<String> settings();

  default DriverContext context() {
    return new BenchContext("device", Optional.empty());
  }

  /** Sets what a rig would set after each opening, such as an exposure. */
  default void prepare(Device device) {}

  /** Uses a capability that the suite does not know. Called with each round of ordinary calls. */
  default void exercise(Device device, Measurement measurement) {}

  /**
   * The greatest level, voltage or position that the suite sets; it also sets half of it. If empty,
   * nothing is switched on, shown or moved.
   */
  default OptionalDouble drive() {
    return OptionalDouble.of(0.5);
  }

  /** How far {@link #outputs} may be from what was set. */
  default double tolerance() {
    return 1e-3;
  }

  /** The longest that an ordinary call, or noticing a pulled cable, may take. */
  default Duration patience() {
    return Duration.ofSeconds(60);
  }

  /**
   * Makes the instrument hold back its answers and frames until {@link #restore}.
   *
   * @return false if it cannot; calls are then cancelled wherever they happen to be
   */
  default boolean stall() {
    return false;
  }

  /** Pulls the cable: a call in progress, later calls and opening all find no instrument. */
  default void unplug() {
    throw lacks("unplug");
  }

  /** Ends a stall, sending what was held back, or plugs the instrument in again. */
  default void restore() {}

  /** Whether the instrument is now dark, at 0 V or at rest. Asked of devices with a safe state. */
  default boolean isSafe() {
    throw lacks("isSafe");
  }

  /** The level, voltages or position that the instrument has now. */
  default double[] outputs() {
    throw lacks("outputs");
  }

  /** The picture that is on a grey display now. */
  default GreyFrame picture() {
    throw lacks("picture");
  }

  /** The sequence that a binary display showed last. */
  default List<BitFrame> patterns() {
    throw lacks("patterns");
  }

  /** Makes the scene before a camera, event sensor or power meter bright or dark. */
  default void illuminate(boolean bright) {
    throw lacks("illuminate");
  }

  /** Triggers a sensor that was just armed. It must not block, even if stalled or unplugged. */
  default void trigger(Measurement measurement, int frames) {}

  /** The connections, handles and buffers that the driver has taken and not given back. */
  default int held() {
    return 0;
  }

  @Override
  default void close() {}

  private static TestAbortedException lacks(String method) {
    return new TestAbortedException("this check needs a fixture with " + method + "()");
  }
}
