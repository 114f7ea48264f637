package org.lightloop.runtime.engine;

import java.util.Optional;
import org.lightloop.api.tensor.ArrayPool;
import org.lightloop.api.tensor.RunState;

/**
 * Scores the validation cases now and then during a phase, and ends it with the best parameters.
 */
record Selector(Leg.Training leg, Leg.Scoring scoring, long stride) {
  private static final String BEST = "best_score";

  /** Only pre-training and the strategy's last phase select, and only if the task asks for it. */
  static Optional<Selector> of(Assembly assembly, Leg leg) {
    long every = assembly.data().task().validation().selectEvery();
    int index = assembly.legs().indexOf(leg);
    if (every > 0
        && leg instanceof Leg.Training training
        && leg.samples() > 0
        && index + 2 < assembly.legs().size()
        && assembly.legs().get(index + 1) instanceof Leg.Scoring
        && assembly.legs().get(index + 2) instanceof Leg.Scoring validation
        && !validation.isTest()) {
      return Optional.of(new Selector(training, validation, Math.max(1, every / leg.batch())));
    }
    return Optional.empty();
  }

  long exposures() {
    return Math.ceilDiv(leg.steps(), stride) * scoring.samples() * scoring.exposuresPerSample();
  }

  void afterStep(
      long step, Assembly assembly, RunState root, Optional<Optics> optics, ArrayPool pool) {
    boolean last = step + 1 == leg.steps();
    if (!last && (step + 1) % stride != 0) {
      return;
    }
    double score = Loop.scorer(assembly, scoring, root).headlineNow(optics, pool);
    RunState kept = root.scope("engine/selection");
    RunState parameters = Assembly.parameters(root);
    if (!kept.counters().containsKey(BEST)
        || score >= Double.longBitsToDouble(kept.counter(BEST))) {
      kept.setCounter(BEST, Double.doubleToLongBits(score));
      copy(parameters, kept);
    }
    if (last) {
      copy(kept, parameters);
      kept.close();
    }
  }

  private static void copy(RunState from, RunState to) {
    from.arrays()
        .forEach((name, array) -> to.array(name, array.shape()).floats().copyFrom(array.floats()));
  }
}
