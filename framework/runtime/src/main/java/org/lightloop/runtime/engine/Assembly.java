package org.lightloop.runtime.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Plugin;
import org.lightloop.api.application.Split;
import org.lightloop.api.application.TaskDescription;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.model.Model;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Route;
import org.lightloop.api.strategy.Phase;
import org.lightloop.api.strategy.Strategy;
import org.lightloop.api.strategy.StrategyContext;
import org.lightloop.api.tensor.IncompatibleStateException;
import org.lightloop.api.tensor.RunState;
import org.lightloop.compute.training.Descent;
import org.lightloop.runtime.experiment.Experiment;
import org.lightloop.runtime.experiment.Selection;
import org.lightloop.runtime.plugin.Plugins;

/**
 * The plug-in objects of one run, built on its state, and the plan that they give.
 *
 * @param makers the model, application and strategy that these came from
 */
public record Assembly(
    Experiment experiment, DataSet data, Network network, List<Leg> legs, List<Plugin<?>> makers) {
  private static final String DATA = "data ";

  /** Touches no device, and changes no state that exists already. */
  public static Assembly build(
      Experiment experiment,
      Plugins plugins,
      DataSet data,
      Map<String, Calibration> calibrations,
      RunState state) {
    Model<?> model = plugins.model(experiment.model().name());
    Network network = network(model, experiment, data.task().description(), calibrations, state);
    Descent descent =
        new Descent(
            network, network.parameters(), experiment.common().pretrain(), state.scope("pretrain"));
    List<Leg> legs = new ArrayList<>();
    List<Plugin<?>> makers = new ArrayList<>(List.of(model, data.application()));
    Assembly assembly = new Assembly(experiment, data, network, legs, makers);
    Phase pretraining = descent.phase("pretrain", 0, step -> descent.step(step, Route.TWIN));
    legs.add(
        new Leg.Training(
            network.parameters().isEmpty()
                ? new Phase(pretraining.name(), 0, 1, Phase.Order.IN_TURN, 0, _ -> {})
                : pretraining));
    assembly.addScoring(Variant.IDEAL);
    if (!network.stages().isEmpty()) {
      if (experiment.benchName().isEmpty() || experiment.strategy().isEmpty()) {
        throw new BadInputException(
            "the model '%s' has optical stages, so the experiment needs '%s'"
                .formatted(
                    model.name(),
                    experiment.strategy().isEmpty() ? "strategy.name" : "bench.file"));
      }
      Strategy<?> strategy = plugins.strategy(experiment.strategy().get().name());
      makers.add(strategy);
      assembly.addScoring(Variant.DIRECT);
      List<Phase> phases =
          plan(
              strategy,
              experiment.strategy().get(),
              new StrategyContext(
                  network, data.training().length, experiment.seed(), state.scope("strategy")));
      phases.forEach(phase -> legs.add(new Leg.Training(phase)));
      if (!phases.isEmpty()) {
        assembly.addScoring(Variant.ADAPTED);
      }
      network.electronic().ifPresent(baseline -> assembly.addBaseline(baseline, state));
      if (legs.stream().map(Leg::name).distinct().count() < legs.size()) {
        throw new BadInputException(
            "the strategy '%s' repeats a phase's name: %s"
                .formatted(strategy.name(), legs.stream().map(Leg::name).toList()));
      }
    }
    return assembly;
  }

  public static <S extends Record> Network network(
      Model<S> model,
      Experiment experiment,
      TaskDescription task,
      Map<String, Calibration> calibrations,
      RunState state) {
    return model.build(
        experiment.model().settingsFor(model),
        new ModelContext(
            task.inputShape(),
            task.outputs().size(),
            experiment.seed(),
            parameters(state),
            calibrations));
  }

  /** The model's scope, which becomes {@code parameters.npz}. */
  public static RunState parameters(RunState root) {
    return root.scope("model");
  }

  private static <S extends Record> List<Phase> plan(
      Strategy<S> strategy, Selection selection, StrategyContext context) {
    return strategy.plan(selection.settingsFor(strategy), context);
  }

  /** One schedule, as long as all the phases that trained the optical network on the task. */
  private void addBaseline(Network baseline, RunState state) {
    long samples =
        legs.stream()
            .filter(
                leg ->
                    leg instanceof Leg.Training(Phase phase)
                        && phase.order() == Phase.Order.SHUFFLED)
            .mapToLong(Leg::samples)
            .sum();
    String name = Variant.ELECTRONIC.label();
    Descent descent =
        new Descent(
            baseline,
            baseline.parameters(),
            experiment.common().pretrain().withSamples(samples),
            state.scope(name));
    legs.add(new Leg.Training(descent.phase(name, 0, step -> descent.step(step, Route.TWIN))));
    addScoring(Variant.ELECTRONIC);
  }

  private void addScoring(Variant variant) {
    legs.add(Leg.Scoring.of(variant, DataSet.testCases(data.task()), network, experiment));
    if (data.validation().cases().length > 0) {
      legs.add(Leg.Scoring.of(variant, data.validation(), network, experiment));
    }
  }

  /** What an undisturbed run takes after its calibrations: preflight and references included. */
  public long exposures() {
    int look = Optics.referenceExposures(network);
    long total = look;
    for (Leg leg : legs) {

      total += leg.samples() * leg.exposuresPerSample();
      total += Selector.of(this, leg).map(Selector::exposures).orElse(0L);
      total += leg.references(experiment.common().drift()) * look;
    }
    return total;
  }

  /** The exposures that the strategy's phases take, without scoring, references and repeats. */
  public long trainingExposures() {
    return legs.stream()
        .filter(Leg.Training.class::isInstance)
        .mapToLong(leg -> leg.samples() * leg.exposuresPerSample())
        .sum();
  }

  /**
   * All that must stay the same for saved state to mean the same, as lines that a user can read.
   */
  public List<String> outline() {
    List<String> lines = new ArrayList<>();
    lines.add(
        DATA
            + "of %d training and %d test cases with checksum %x"
                .formatted(
                    data.task().size(Split.TRAIN), data.task().size(Split.TEST), data.digest()));
    network.stages().forEach(stage -> lines.add("stage " + stage.name()));
    network.parameters().stream()
        .map(each -> "parameter " + each.name())
        .sorted()
        .forEach(lines::add);
    for (Leg leg : legs) {
      String order =
          leg instanceof Leg.Training(Phase phase) && phase.order() == Phase.Order.SHUFFLED
              ? "shuffled "
              : "";
      lines.add(
          "phase '%s' of %d %ssamples in batches of %d, at %d exposures a sample"
              .formatted(leg.name(), leg.samples(), order, leg.batch(), leg.exposuresPerSample()));
    }
    return lines;
  }

  /** Refuses to go on with other data or another plan than the run began with. */
  public void requireOutline(List<String> saved) {
    List<String> now = outline();
    for (int i = 0; i < Math.max(saved.size(), now.size()); i++) {
      String before = i < saved.size() ? saved.get(i) : "nothing more";
      String after = i < now.size() ? now.get(i) : "nothing more";
      if (!before.equals(after)) {
        String what =
            before.startsWith(DATA)
                ? "data" + experiment.common().data().path().map(path -> " in " + path).orElse("")
                : "plan";
        throw new IncompatibleStateException(
            "the %s has changed: the run began with %s, and now has %s"
                .formatted(what, before, after));
      }
    }
  }
}
