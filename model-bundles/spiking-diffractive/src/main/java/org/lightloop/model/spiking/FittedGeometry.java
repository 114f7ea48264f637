package org.lightloop.model.spiking;

import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;
import org.lightloop.compute.kernel.FreeSpace;
import org.lightloop.compute.kernel.Propagator;
import org.lightloop.compute.kernel.Resampling;

/**
 * Propagators and resamplings for fitted values, kept because every layer asks for the same ones.
 */
final class FittedGeometry {
  /** Distances are rounded to this share of the nominal one. */
  static final double DISTANCE_STEP = 1e-3;

  private static final int PROPAGATORS_KEPT = 6;

  private final FreeSpace nominal;
  private final LinkedHashMap<Long, Propagator> propagators = new LinkedHashMap<>(16, 0.75f, true);
  private @Nullable Resampling resampling;

  FittedGeometry(FreeSpace nominal) {
    this.nominal = nominal;
  }

  /** The space whose distance is {@code steps} of {@link #DISTANCE_STEP} beyond the nominal one. */
  Propagator propagator(long steps) {
    Propagator found =
        propagators.computeIfAbsent(
            steps,
            _ -> new Propagator(nominal.at(nominal.distance() * (1 + steps * DISTANCE_STEP))));
    if (propagators.size() > PROPAGATORS_KEPT) {
      propagators.pollFirstEntry();
    }
    return found;
  }

  Resampling resampling(Resampling.Pose pose) {
    if (resampling == null || !resampling.pose().equals(pose)) {
      resampling = new Resampling(nominal.window(), pose);
    }
    return resampling;
  }
}
