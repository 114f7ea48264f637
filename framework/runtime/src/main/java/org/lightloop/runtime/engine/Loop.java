package org.lightloop.runtime.engine;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.Seeds;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Split;
import org.lightloop.api.model.Stage;
import org.lightloop.api.strategy.Phase;
import org.lightloop.api.tensor.ArrayPool;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;

/**
 * Takes a run through its plan, one step at a time. Its place in the plan is in the run's state.
 */
public final class Loop implements AutoCloseable {
  private static final int FORMAT = 1;

  private final Assembly assembly;
  private final RunState root;
  private final RunState cursor;
  private final Optional<Optics> optics;
  private final Witness witness;
  private final ArrayPool pool = new ArrayPool();
  private @Nullable Trainer trainer;
  private boolean midStep;
  private double loss = Double.NaN;

  /**
   * How far a run is.
   *
   * @param loss of the last step; NaN in a phase that has none
   */
  public record Place(
      String phase, int phaseIndex, int phases, long done, long total, double loss) {}

  public Loop(Assembly assembly, RunState root, Optional<Optics> optics, Witness witness) {
    this.assembly = assembly;
    this.root = root;
    this.cursor = root.scope("engine");
    this.optics = optics;
    this.witness = witness;
    cursor.requireFormat(FORMAT);
  }

  /** The counters of the model and the optics when a scoring began, so that it can be repeated. */
  static Map<String, Long> countersBefore(Variant variant, RunState root) {
    return marks(variant, root).counters();
  }

  private static RunState marks(Variant variant, RunState root) {
    return root.scope("engine/marks/" + variant.label());
  }

  public boolean isFinished() {
    return legIndex() == assembly.legs().size();
  }

  public boolean isAtStart() {
    return legIndex() == 0 && cursor.counter("step") == 0;
  }

  /** Whether pre-training has ended and nothing has happened since. */
  public boolean isJustPretrained() {
    return legIndex() == 1 && cursor.counter("step") == 0;
  }

  /** Whether a step began and did not end, so that the state must not be saved. */
  public boolean isMidStep() {
    return midStep;
  }

  public Place place() {
    int index = Math.min(legIndex(), assembly.legs().size() - 1);
    Leg leg = assembly.legs().get(index);
    long done =
        isFinished()
            ? leg.samples()
            : Math.min(leg.samples(), cursor.counter("step") * leg.batch());
    return new Place(leg.name(), index, assembly.legs().size(), done, leg.samples(), loss);
  }

  /** Does one batch, or moves on to the next phase. */
  public void advance() {
    Leg leg = assembly.legs().get(legIndex());
    long step = cursor.counter("step");
    if (step == 0 && legIndex() == 0) {
      assembly.network().fitTo(assembly.data()::trainingInputs);
    }
    if (step == 0 && leg instanceof Leg.Scoring scoring && scoring.isTest()) {
      RunState marks = marks(scoring.variant(), root);
      Optics.scope(root).counters().forEach(Optics.scope(marks)::setCounter);
      Assembly.parameters(root).counters().forEach(Assembly.parameters(marks)::setCounter);
    }
    if (leg.hasReferenceBefore(step, assembly.experiment().common().drift())) {
      optics.orElseThrow().followDrift();
    } else if (step == 0 && leg.exposuresPerSample() == 0) {
      optics.ifPresent(Optics::makeSafe);
    }
    if (step == leg.steps()) {
      leave(leg);
      return;
    }
    midStep = true;
    switch (leg) {
      case Leg.Training training -> {
        if (trainer == null) {
          trainer = new Trainer(training);
        }
        trainer.train(step);
      }
      case Leg.Scoring scoring -> scorer(assembly, scoring, root).step(step, optics, pool);
    }
    cursor.setCounter("step", step + 1);
    midStep = false;
  }

  static Scorer scorer(Assembly assembly, Leg.Scoring leg, RunState root) {
    return new Scorer(
        leg, assembly.data().task(), assembly.network(), assembly.experiment().seed(), root);
  }

  @Override
  public void close() {
    pool.close();
  }

  private void leave(Leg leg) {
    Soundness.requireFinite(assembly.network(), leg.name());
    if (leg instanceof Leg.Scoring scoring) {
      scorer(assembly, scoring, root).score().metrics().entrySet().stream()
          .findFirst()
          .ifPresent(
              headline ->
                  witness.tell(
                      "score",
                      String.format(
                          Locale.ROOT,
                          "%s %s%s: %.4f",
                          scoring.variant().label(),
                          scoring.isTest() ? "" : "validation ",
                          headline.getKey(),
                          headline.getValue())));
    }
    trainer = null;
    loss = Double.NaN;
    pool.close();
    cursor.setCounter("phase", legIndex() + 1L);
    cursor.setCounter("step", 0);
  }

  private int legIndex() {
    return (int) cursor.counter("phase");
  }

  /** Feeds one phase its batches. */
  private final class Trainer implements TrainingStep.Material {
    private final Phase phase;
    private final CaseOrder order;
    private final Curves curves;
    private final Optional<Selector> selector;
    private long index;
    private int[] cases = new int[0];

    Trainer(Leg.Training leg) {
      phase = leg.phase();
      order = new CaseOrder(assembly.data().training().length, assembly.experiment().seed(), phase);
      curves = new Curves(leg, root);
      selector = Selector.of(assembly, leg);
    }

    void train(long step) {
      long first = step * phase.batch();
      index = step;
      cases = order.draw(first, (int) Math.min(phase.batch(), phase.samples() - first));
      var position =
          new TrainingStep.Position(
              assembly.experiment().seed(), phase.name(), step, (double) first / phase.samples());
      try (TrainingStep open = new TrainingStep(position, this, pool)) {
        phase.work().accept(open);
      }
      selector.ifPresent(each -> each.afterStep(step, assembly, root, optics, pool));
    }

    @Override
    public int[] cases() {
      return cases;
    }

    @Override
    public Tensor inputs(Tape tape) {
      return assembly.data().task().inputs(batch(), tape, phase.order() == Phase.Order.SHUFFLED);
    }

    @Override
    public double loss(Tensor output) {
      return assembly.data().task().loss(batch(), assembly.network(), output);
    }

    @Override
    public Tensor measure(Stage stage, Tensor input) {
      return Soundness.measure(optics.orElseThrow(), stage, input, root);
    }

    @Override
    public void log(String curve, double value) {
      curves.add(curve, index, value);
      if (curve.equals("loss")) {
        loss = value;
      }
    }

    private Batch batch() {
      int[] training = assembly.data().training();
      return new Batch(
          Split.TRAIN,
          Arrays.stream(cases).map(i -> training[i]).toArray(),
          Seeds.stream(assembly.experiment().seed(), "draw/" + phase.name(), index).nextLong());
    }
  }
}
