package org.lightloop.api.model;

import org.lightloop.api.tensor.Tensor;
import org.osgi.annotation.versioning.ConsumerType;

/** Decides how a batch passes an optical stage: through its twin, the bench or a mix of both. */
@ConsumerType
@FunctionalInterface
public interface Route {
  /** Every stage by its ideal twin. */
  Route TWIN = Stage::twin;

  Tensor through(Stage stage, Tensor input);
}
