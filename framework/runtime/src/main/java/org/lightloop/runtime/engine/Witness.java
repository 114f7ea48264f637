package org.lightloop.runtime.engine;

import java.util.Map;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.Tensor;

/** Is told what happens on the bench. None of it is run state, so a rewind takes none back. */
public interface Witness {
  /** For work that keeps no log. */
  Witness NONE = new Witness() {};

  /** An attempt with this many exposures begins. */
  default void exposing(int exposures) {}

  /** A measurement completed on the given driver bundles. */
  default void measured(Measurement measurement, Map<String, String> drivers) {}

  /** A stage was measured. Both tensors are only lent, and must not be changed. */
  default void saw(Stage stage, Tensor input, Tensor output) {}

  /** A calibration has come this far, in exposures. */
  default void calibrating(String kind, long done, long total) {}

  /** Something that the user should know. */
  default void tell(String type, String message) {}
}
