package org.lightloop.api.model;

import java.util.List;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Plugin;
import org.lightloop.api.calibration.OptionalCalibration;
import org.osgi.annotation.versioning.ConsumerType;

/** A family of optical networks. Register it as a Declarative Services component. */
@ConsumerType
public interface Model<S extends Record> extends Plugin<S> {
  /** The kinds of calibration that the network needs. The engine measures any that are missing. */
  default List<String> calibrations(S settings) {
    return List.of();
  }

  /**
   * The calibrations that only some benches need, each after those that it builds on. The network
   * is given those that the bench has; it is first built without any, to check the experiment.
   */
  default List<OptionalCalibration> optionalCalibrations(S settings) {
    return List.of();
  }

  /**
   * Builds the network on the run's state. Called again after each swap or resume, so it must
   * change no state that exists already. Touches no device.
   *
   * @throws BadInputException if the settings do not suit the task
   */
  Network build(S settings, ModelContext context);
}
