package org.lightloop.sweep;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.host.SettingFiles;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.settings.SettingValue;
import org.lightloop.sweep.SweepSettings.Goal;
import org.lightloop.sweep.SweepSettings.Method;

/** A checked sweep file: which trials to make, and how to judge them. */
final class Plan {
  private static final String VALIDATION = "data.validation";
  private static final String USUAL_VALIDATION = "0.2";
  private static final int USUAL_TRIALS = 20;
  private static final Set<String> OWN_SECTIONS =
      Set.of("experiment", "search", "objective", "early_stopping", "chart", "vary", "set");

  private final SettingTree tree;
  private final SweepSettings settings;
  private final Map<String, Axis> axes = new LinkedHashMap<>();
  private final Goal goal;
  private final int trials;

  Plan(SettingTree tree) {
    this.tree = tree;
    settings = tree.without("vary", "set").bind(SweepSettings.class);
    tree.section("vary").values().forEach((key, value) -> axes.put(key, Axis.parse(key, value)));
    if (axes.isEmpty()) {
      throw new BadInputException("a sweep needs a section 'vary', such as 'vary: {seed: [1, 2]}'");
    }
    goal = settings.objective().goal().orElseGet(() -> goalOf(settings.objective().metric()));
    trials = countTrials();
    requireConsistent();
  }

  /** Reads a file. An override that names none of the sweep's sections is for the experiment. */
  static Plan read(Path file, SettingTree overrides, SettingFiles files) {
    Map<String, SettingValue> values = new LinkedHashMap<>(files.read(file).values());
    overrides
        .values()
        .forEach(
            (key, value) ->
                values.put(
                    OWN_SECTIONS.contains(key.split("\\.", 2)[0]) ? key : "set." + key, value));
    Plan asked = new Plan(SettingTree.of(values));
    SettingTree experiment =
        files.read(asked.settings.experiment()).with(asked.tree.section("set"));
    if (experiment.get(VALIDATION).filter(share -> !share.text().matches("[0.]*")).isEmpty()) {
      if (values.containsKey("set." + VALIDATION)) {
        throw new BadInputException(
            "a sweep chooses on validation cases, so " + VALIDATION + " must be above 0");
      }
      values.put("set." + VALIDATION, new SettingValue(USUAL_VALIDATION, "default", Path.of("")));
    }
    return new Plan(SettingTree.of(values));
  }

  private static Goal goalOf(String metric) {
    if (metric.matches("(.*_)?(accuracy|dice|ssim|psnr)")) {
      return Goal.MAX;
    } else if (metric.matches("(.*_)?(error|loss|mae|mse|rmse|nrmse)(_.*)?")) {
      return Goal.MIN;
    }
    throw new BadInputException(
        "is more '" + metric + "' better? Set objective.goal to max or min");
  }

  private int countTrials() {
    if (settings.search().method() != Method.GRID) {
      return settings.search().trials().orElse(USUAL_TRIALS);
    }
    double size = 1;
    for (Map.Entry<String, Axis> axis : axes.entrySet()) {
      if (!(axis.getValue() instanceof Axis.Choices(List<String> values))) {
        throw new BadInputException(
            "a grid needs the steps of 'vary.%s', as in '%s in 5'"
                .formatted(axis.getKey(), varied(axis.getKey()).text()));
      }
      size *= values.size();
    }
    int limit = settings.search().trials().orElse(SweepSettings.MOST_TRIALS);
    if (size > limit) {
      throw new BadInputException(
          "the grid has %.0f points, above the limit of %d trials; use fewer values, or the method random or tpe"
              .formatted(size, limit));
    }
    return (int) size;
  }

  private void requireConsistent() {
    SweepSettings.EarlyStopping early = settings.earlyStopping();
    if (early.key().isPresent() == early.budgets().isEmpty()
        || !early.budgets().equals(early.budgets().stream().distinct().sorted().toList())) {
      throw new BadInputException(
          "early_stopping needs both a key and its budgets, in rising order");
    }
    if (axes.containsKey(VALIDATION)) {
      throw new BadInputException(
          VALIDATION + " cannot vary: trials would be judged on different cases");
    }
    List<String> decided = new ArrayList<>(tree.section("set").values().keySet());
    for (String key : Stream.concat(axes.keySet().stream(), early.key().stream()).toList()) {
      if (decided.contains(key)) {
        throw new BadInputException(
            "'" + key + "' can be in only one of set, vary and early_stopping");
      }
      decided.add(key);
    }
    for (String key :
        Stream.concat(settings.chart().x().stream(), settings.chart().series().stream()).toList()) {
      if (!axes.containsKey(key)) {
        throw new BadInputException(
            "the chart's key '"
                + key
                + "' is not varied; these are: "
                + String.join(", ", axes.keySet()));
      }
    }
  }

  SettingTree tree() {
    return tree;
  }

  SweepSettings settings() {
    return settings;
  }

  Map<String, Axis> axes() {
    return axes;
  }

  int trials() {
    return trials;
  }

  /** How many runs a trial that is never stopped has. */
  int budgets() {
    return Math.max(1, settings.earlyStopping().budgets().size());
  }

  /** What the trial's next run changes in the experiment. Each value keeps its line and folder. */
  SettingTree overrides(Trial trial) {
    Map<String, SettingValue> values = new LinkedHashMap<>(tree.section("set").values());
    trial.values().forEach((key, text) -> values.put(key, like(varied(key), text)));
    SweepSettings.EarlyStopping early = settings.earlyStopping();
    early
        .key()
        .ifPresent(
            key ->
                values.put(
                    key,
                    like(
                        tree.get("early_stopping.key").orElseThrow(),
                        early.budgets().get(trial.outcomes().size()).toString())));
    return SettingTree.of(values);
  }

  private SettingValue varied(String key) {
    return tree.get("vary." + key).orElseThrow();
  }

  private static SettingValue like(SettingValue source, String text) {
    return new SettingValue(text, source.origin(), source.folder());
  }

  /** The objective within one part of a run's result: {@code validation} or {@code metrics}. */
  double score(Fields byVariant) {
    String variant =
        settings
            .objective()
            .variant()
            .map(chosen -> chosen.name().toLowerCase(Locale.ROOT))
            .orElse(byVariant.has("adapted") ? "adapted" : "ideal");
    Fields metrics = byVariant.object(variant);
    String metric = settings.objective().metric();
    if (!metrics.names().contains(metric)) {
      throw new BadInputException(
          "the experiment gives no '%s' for '%s'; set objective.metric and objective.variant from: %s"
              .formatted(
                  metric,
                  variant,
                  byVariant.names().stream()
                      .map(name -> name + " " + byVariant.object(name).names())
                      .collect(Collectors.joining(", "))));
    }
    return metrics.number(metric);
  }

  /** Best first: those that went further, then by score, then the earlier. Failures come last. */
  List<Trial> ranked(Collection<Trial> ended) {
    ToIntFunction<Trial> reach =
        trial ->
            trial.status() == Trial.Status.COMPLETED || trial.status() == Trial.Status.STOPPED
                ? trial.outcomes().size()
                : 0;
    return ended.stream()
        .sorted(
            Comparator.comparingInt(reach)
                .reversed()
                .thenComparingDouble(
                    trial -> reach.applyAsInt(trial) == 0 ? 0 : cost(trial.score()))
                .thenComparingInt(Trial::number))
        .toList();
  }

  Optional<Trial> best(Collection<Trial> ended) {
    return ranked(ended).stream()
        .findFirst()
        .filter(trial -> trial.status() == Trial.Status.COMPLETED);
  }

  /** Successive halving: whether the trial is among the best that have had its latest budget. */
  boolean earnsNextBudget(Trial trial, Collection<Trial> others) {
    int budget = trial.outcomes().size() - 1;
    List<Double> rivals =
        others.stream()
            .filter(other -> other.outcomes().size() > budget)
            .map(other -> other.outcomes().get(budget).score())
            .toList();
    long better = rivals.stream().filter(score -> cost(score) < cost(trial.score())).count();
    return better < Math.max(1, Math.round(settings.earlyStopping().keep() * (rivals.size() + 1)));
  }

  boolean hasLostPatience(Collection<Trial> ended, int next) {
    return best(ended)
        .flatMap(
            best ->
                settings.earlyStopping().patience().filter(limit -> next - best.number() > limit))
        .isPresent();
  }

  private double cost(double score) {
    return goal == Goal.MAX ? -score : score;
  }
}
