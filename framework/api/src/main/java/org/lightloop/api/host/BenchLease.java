package org.lightloop.api.host;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.osgi.annotation.versioning.ProviderType;

/** The sole use of one bench. */
@ProviderType
public interface BenchLease extends AutoCloseable {
  /**
   * Opens the devices, waiting like {@link #measure} for any that are away.
   *
   * @return the identity of each needed device, by role
   * @throws BadInputException if the bench has no such role, or its device lacks the capability
   */
  Map<String, Identity> require(List<DeviceNeed> needs);

  /**
   * Runs {@code work} until one attempt completes whole. After a fault it backs off, reopens the
   * device and at last waits, for as long as it takes, telling the listener.
   *
   * @throws MeasurementAbandonedException after {@link #abandon}
   * @throws BadInputException if {@code work} throws one or asks for a value beyond a limit
   */
  <T> T measure(Measurement measurement, Function<Devices, T> work);

  /**
   * From any thread: makes the {@link #measure} or {@link #require} in progress, and every later
   * one, give up until {@link #proceed} is called.
   */
  void abandon();

  void proceed();

  /** Puts every device in its safe state, as for a pause. Returns within a deadline. */
  void makeSafe();

  /** The version of each bundle that drives a device now, by symbolic name. Cheap. */
  Map<String, String> driverBundles();

  /** Makes the bench safe and frees it. */
  @Override
  void close();
}
