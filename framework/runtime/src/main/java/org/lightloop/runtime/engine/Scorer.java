package org.lightloop.runtime.engine;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.lightloop.api.Seeds;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Score;
import org.lightloop.api.application.Task;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.ArrayPool;
import org.lightloop.api.tensor.Recording;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.runtime.experiment.DriftSettings;

/** Takes cases through the network without training, and keeps their summaries in the state. */
public record Scorer(Leg.Scoring leg, Task task, Network network, long seed, RunState root) {
  /** Scores every case in one go, for work that is not checkpointed. */
  public List<float[]> runWhole(Optional<Optics> optics, DriftSettings drift) {
    try (ArrayPool pool = new ArrayPool()) {
      for (long step = 0; step <= leg.steps(); step++) {
        if (leg.hasReferenceBefore(step, drift)) {
          optics.orElseThrow().followDrift();
        }
        if (step < leg.steps()) {
          step(step, optics, pool);
        }
      }
    }
    return summaries();
  }

  void step(long index, Optional<Optics> optics, ArrayPool pool) {
    int first = Math.toIntExact(index * leg.batch());
    int[] cases = leg.cases().cases();
    Batch batch =
        new Batch(
            leg.cases().split(),
            Arrays.copyOfRange(cases, first, Math.min(cases.length, first + leg.batch())));
    Route route =
        leg.variant() == Variant.IDEAL ? Route.TWIN : onBench(optics, index == 0 && leg.isTest());
    RandomGenerator random = Seeds.stream(seed, leg.name(), index);
    for (float[] summary :
        task.infer(
            batch, () -> new Tape(pool, random, List.of()), input -> forward(input, route))) {
      recording().append(DataArray.of(summary, summary.length).bytes().array());
    }
  }

  private Tensor forward(Tensor input, Route route) {
    return Soundness.answer(leg.variant().of(network).forward(input, route), leg.name());
  }

  /** The headline metric for the parameters as they are. Leaves nothing in the state. */
  double headlineNow(Optional<Optics> optics, ArrayPool pool) {
    for (long step = 0; step < leg.steps(); step++) {
      step(step, optics, pool);
    }
    double headline = score().metrics().values().iterator().next();
    root.scope("engine/summaries").dropRecording(leg.name());
    return headline;
  }

  Score score() {
    return task.score(leg.cases(), summaries());
  }

  private Route onBench(Optional<Optics> optics, boolean shown) {
    Set<Stage> kept = new HashSet<>();
    return (stage, input) -> {
      Tensor measured =
          stage
              .lookup()
              .map(table -> table.apply(input))
              .orElseGet(() -> Soundness.measure(optics.orElseThrow(), stage, input, root));
      if (shown && kept.add(stage)) {
        new StageViews(leg.variant(), root).keep(stage, stage.twin(input), measured);
      }
      return measured;
    };
  }

  private List<float[]> summaries() {
    Recording rows = recording();
    List<float[]> summaries = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      FloatBuffer row = ByteBuffer.wrap(rows.row(i)).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
      summaries.add(new float[row.remaining()]);
      row.get(summaries.getLast());
    }
    return summaries;
  }

  private Recording recording() {
    return root.scope("engine/summaries").recording(leg.name());
  }
}
