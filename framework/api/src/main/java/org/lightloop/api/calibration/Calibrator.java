package org.lightloop.api.calibration;

import java.nio.file.Path;
import java.util.List;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Plugin;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.report.Figure;
import org.osgi.annotation.versioning.ConsumerType;

/** One kind of calibration. Register it as a Declarative Services component. */
@ConsumerType
public interface Calibrator<S extends Record> extends Plugin<S> {
  /** The devices that it measures. A change in one's identity invalidates the calibration. */
  List<DeviceNeed> needs();

  /** The kinds of calibration that must be made before this one. */
  default List<String> prerequisites() {
    return List.of();
  }

  /**
   * The calibrations that it builds on where a bench has them, in order. A newer one of these makes
   * this one's results obsolete.
   */
  default List<OptionalCalibration> optionalPrerequisites(S settings) {
    return List.of();
  }

  /** How many exposures {@link #measure} takes. */
  long exposures(S settings);

  /**
   * What a flawless bench would give, in the shapes that {@link #measure} gives. A network is built
   * on it only to check an experiment and count its exposures before anything is measured.
   */
  Calibration nominal(S settings);

  /** Calibrates on the bench. May block for long. */
  Calibration measure(S settings, CalibrationBench bench);

  /** Calibrates from a recorded file. */
  default Calibration fit(S settings, Path recording, DataFiles files) {
    throw new BadInputException(
        "the " + name() + " calibration is made on a bench, not from a file");
  }

  List<Figure> plot(Calibration calibration);
}
