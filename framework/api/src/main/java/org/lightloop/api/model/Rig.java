package org.lightloop.api.model;

import java.util.List;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Devices;
import org.osgi.annotation.versioning.ConsumerType;

/** A set of devices that measures stages. It knows them only by role and capability. */
@ConsumerType
public interface Rig {
  String name();

  List<DeviceNeed> needs();

  /** How many exposures {@link #readLight} takes. */
  int referenceExposures();

  /**
   * Measures a fixed reference pattern, for the preflight and to follow drift. May block, and is
   * repeated after a {@link DeviceException}.
   *
   * @throws BadInputException if the devices do not fit the model, as in their size
   */
  LightReading readLight(Devices devices);
}
