package org.lightloop.strategy.dual;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.lightloop.api.BadInputException;
import org.lightloop.api.model.CorrectedTwin;
import org.lightloop.api.model.CorrectionOptions;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Stage;
import org.lightloop.api.strategy.Phase;
import org.lightloop.api.strategy.Step;
import org.lightloop.api.strategy.StrategyContext;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.layer.Pointwise;
import org.lightloop.compute.training.Adam;
import org.lightloop.compute.training.Descent;
import org.lightloop.compute.training.Schedule;
import org.lightloop.compute.training.TrainingSettings;

/**
 * For each batch: measure once, fit the corrected twins to the measurement, then train the network
 * through them. The two losses have tapes and optimisers of their own, so their gradients never
 * mix.
 */
public final class DualTraining {
  private final Network network;
  private final TrainingSettings training;
  private final SepnSettings sepn;
  private final Fusion fusion;
  private final PriorSettings prior;
  private final RehearsalSettings rehearsal;
  private final Map<Stage, CorrectedTwin> twins = new LinkedHashMap<>();
  private final Adam priorOptimiser;
  private final Adam errorOptimiser;
  private final Descent descent;

  /**
   * Prepares the twins on the context's state.
   *
   * @throws BadInputException if a stage has no corrected twin
   */
  public DualTraining(
      StrategyContext context,
      TrainingSettings training,
      SepnSettings sepn,
      Fusion fusion,
      PriorSettings prior,
      RehearsalSettings rehearsal) {
    this.network = context.network();
    network.requireInTheLoop("dual adaptive training");
    this.training = training;
    this.sepn = sepn;
    this.fusion = fusion;
    this.prior = prior;
    this.rehearsal = rehearsal;
    RunState state = context.state();
    state.requireFormat(1);
    CorrectionOptions options =
        new CorrectionOptions(prior.enabled(), sepn.widths(), sepn.crop(), context.seed());
    for (Stage stage : network.stages()) {
      twins.put(
          stage,
          stage
              .correctedTwin(options, state.scope("twin"))
              .orElseThrow(
                  () ->
                      new BadInputException(
                          "dat and bat need an error network, and the stage '"
                              + stage.name()
                              + "' has none; use pat or layer-by-layer")));
    }
    priorOptimiser =
        new Adam(state.scope("prior adam"), ofAllTwins(CorrectedTwin::priorParameters), 0);
    errorOptimiser =
        new Adam(state.scope("sepn adam"), ofAllTwins(CorrectedTwin::errorParameters), 0);
    descent =
        new Descent(
            network,
            network.parameters(),
            training.withSamples(training.samples() + rehearsal.samples()),
            state.scope("adam"));
  }

  private List<Parameter> ofAllTwins(Function<CorrectedTwin, List<Parameter>> kind) {
    return twins.values().stream().flatMap(twin -> kind.apply(twin).stream()).distinct().toList();
  }

  /** The first fit of the prior, and then the stretches of training under one schedule. */
  public List<Phase> phases() {
    List<Phase> phases = new ArrayList<>();
    if (prior.enabled() && prior.samples() > 0) {
      phases.add(
          new Phase(
              "fitting the physical prior",
              prior.samples(),
              prior.batch(),
              Phase.Order.SHUFFLED,
              exposuresPerSample(),
              this::fitPrior));
    }
    long before = 0;
    for (Stretch stretch : Stretch.plan(training.samples(), sepn, rehearsal)) {
      phases.add(phase(stretch, before));
      before += stretch.samples();
    }
    return phases;
  }

  private Phase phase(Stretch stretch, long before) {
    long total = training.samples() + rehearsal.samples();
    boolean rehearsing = stretch.kind() == Stretch.Kind.REHEARSING;
    Consumer<Step> work =
        rehearsing ? this::rehearse : step -> adapt(step, stretch.kind() == Stretch.Kind.CONNECTED);
    return new Phase(
        stretch.name(),
        stretch.samples(),
        training.batch(),
        Phase.Order.SHUFFLED,
        rehearsing ? 0 : exposuresPerSample(),
        step ->
            work.accept(
                new ContinuedStep(step, (before + step.progress() * stretch.samples()) / total)));
  }

  private int exposuresPerSample() {
    return network.stages().stream().mapToInt(Stage::exposuresPerSample).sum();
  }

  private void fitPrior(Step step) {
    fitTwins(
        step,
        MeasuredPass.of(step, network),
        prior.learningRate() * Schedule.COSINE.factor(step.progress()),
        false);
    if (Math.round(step.progress() * prior.samples()) + step.cases().length >= prior.samples()) {
      twins.values().forEach(CorrectedTwin::compensate);
    }
  }

  private void rehearse(Step step) {
    descent.step(
        step, (stage, input) -> Objects.requireNonNull(twins.get(stage)).predict(input, false));
  }

  private void adapt(Step step, boolean connected) {
    MeasuredPass pass = MeasuredPass.of(step, network);
    boolean withSepn = sepn.runAt(step.index());
    if (withSepn || prior.enabled()) {
      fitTwins(
          step, pass, prior.followRate() * training.schedule().factor(step.progress()), withSepn);
    }
    descent.step(
        step,
        (stage, input) -> {
          Tensor predicted =
              Objects.requireNonNull(twins.get(stage)).predict(input, withSepn && connected);
          boolean fused = fusion == Fusion.DEEP || stage.equals(network.stages().getLast());
          return fused ? Pointwise.fuse(predicted, pass.output(stage, input.tape())) : predicted;
        });
  }

  /** Each stage is fitted from its measured input, so one stage's error does not reach the next. */
  private void fitTwins(Step step, MeasuredPass pass, double priorRate, boolean withSepn) {
    List<Parameter> watched = new ArrayList<>(priorOptimiser.parameters());
    if (withSepn) {
      watched.addAll(errorOptimiser.parameters());
    }
    try (Tape tape = step.tape(watched)) {
      double loss = 0;
      for (Map.Entry<Stage, CorrectedTwin> twin : twins.entrySet()) {
        loss +=
            twin.getValue()
                .similarity(
                    pass.input(twin.getKey(), tape), pass.output(twin.getKey(), tape), withSepn);
        tape.backward();
      }
      step.log(withSepn ? "similarity with SEPNs" : "similarity", loss / twins.size());
      priorOptimiser.update(tape, priorRate);
      errorOptimiser.update(
          tape, sepn.learningRate() * training.schedule().factor(step.progress()));
    }
  }
}
