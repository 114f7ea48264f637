package org.lightloop.api.model;

import java.util.Optional;
import java.util.function.Consumer;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.device.Devices;
import org.lightloop.api.tensor.Tensor;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A stage's measurement in three steps, of which only the second needs the bench. A network whose
 * stages all have this form is run forward on several threads at once, without gradients.
 */
@ConsumerType
public interface QueuedStage {
  /** The model's optional calibration that says how to set the rig for each frame rate. */
  String rateCalibration();

  /** Turns a batch into what the devices take. Called on any thread. */
  Shot encode(Tensor input);

  /** A batch that waits for the bench. */
  @FunctionalInterface
  interface Shot {
    /**
     * Measures as {@link Stage#measure} does, and is repeated as that is.
     *
     * @param pace empty for the bench's own rate
     * @return what decodes the readings into the stage's output, on any thread
     */
    Consumer<Tensor> expose(Devices devices, double lightGain, Optional<Pace> pace);
  }

  /**
   * A rate in frames a second.
   *
   * @param tunedFor the rate that the rig is set for; normally the same
   * @param calibration of the kind {@link #rateCalibration}
   */
  record Pace(double frameRate, double tunedFor, Calibration calibration) {}
}
