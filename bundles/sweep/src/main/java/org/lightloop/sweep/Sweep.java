package org.lightloop.sweep;

import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.lightloop.api.BadInputException;
import org.lightloop.api.host.SettingFiles;
import org.lightloop.api.report.ReportRenderer;
import org.lightloop.mqtt.protocol.Json;
import org.lightloop.mqtt.protocol.Secrets;
import org.lightloop.sweep.SweepFolder.Journal;
import org.lightloop.sweep.Trial.Status;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One sweep's course. The journal is saved before and after each run, so a kill repeats none. */
final class Sweep {
  private static final Logger LOG = LoggerFactory.getLogger(Sweep.class);

  /**
   * What a sweep needs from its controller.
   *
   * @param announcer told each new state
   */
  record Facilities(
      Runner runner,
      SettingFiles files,
      ReportRenderer renderer,
      Consumer<Map<String, Object>> announcer) {}

  private final SweepFolder folder;
  private final Facilities facilities;
  private final String id;
  private final Plan plan;
  private final String experiment;
  private final SortedMap<Integer, Trial> trials = new TreeMap<>();
  private long revision;
  private volatile Map<String, Object> state = Map.of();

  Sweep(SweepFolder folder, Journal journal, Facilities facilities) {
    this.folder = folder;
    this.facilities = facilities;
    id = journal.id();
    plan = journal.plan();
    experiment = journal.experiment();
    revision = journal.revision();
    journal.trials().stream()
        .filter(trial -> trial.status() != Status.REFUSED)
        .forEach(trial -> trials.put(trial.number(), trial));
    report("running", Map.of());
  }

  /** Comments and layout do not count. */
  static String digestOfExperiment(Plan plan, SettingFiles files) {
    Map<String, String> texts = new TreeMap<>();
    files
        .read(plan.settings().experiment())
        .values()
        .forEach((key, value) -> texts.put(key, value.text()));
    return Secrets.digest(Json.write(texts));
  }

  Map<String, Object> state() {
    return state;
  }

  /** Returns the last state, whose status is {@code running} if the bundle is stopping. */
  Map<String, Object> run() {
    try {
      for (int number = 1; number <= plan.trials() && !isOver(number); number++) {
        while (trial(number).status() == Status.RUNNING) {
          if (!advance(trial(number))) {
            return state;
          }
        }
      }
      report("completed", Map.of("result", conclude()));
    } catch (RuntimeException | Error e) {
      if (!(e instanceof BadInputException)) {
        LOG.error("The sweep {} failed", id, e);
      }
      String reason = e.getMessage() == null ? e.toString() : e.getMessage();
      state =
          stateOf("failed", Map.of("reason", reason, "bad_input", e instanceof BadInputException));
    }
    return state;
  }

  /** Otherwise, makes sure that there is a trial of this number. */
  private boolean isOver(int number) {
    if (trials.containsKey(number)) {
      return false;
    }
    List<Trial> ended = others(number);
    if (number > trials.keySet().stream().reduce(0, Math::max)
        && plan.hasLostPatience(ended, number)) {
      return true;
    }
    Proposals.next(plan, number, ended).ifPresent(values -> record(new Trial(number, values)));
    return !trials.containsKey(number);
  }

  /** Takes the trial through its next run. False if the sweep cannot go on now. */
  private boolean advance(Trial trial) {
    if (!digestOfExperiment(plan, facilities.files()).equals(experiment)) {
      throw new BadInputException(
          plan.settings().experiment()
              + " has changed since the sweep began, so trials would not compare; change it back,"
              + " or start a new sweep");
    }
    String name =
        "trial-%04d".formatted(trial.number())
            + (plan.budgets() == 1 ? "" : "-budget-" + (trial.outcomes().size() + 1));
    Runner.Ending ending =
        facilities
            .runner()
            .run(
                plan.settings().experiment(),
                plan.overrides(trial),
                folder.path().resolve(name),
                run -> report("running", Map.of("trial", trial.number(), "run", run)));
    switch (ending) {
      case Runner.Completed(Fields result) ->
          record(judged(trial, name, plan.score(result.object("validation"))));
      case Runner.Refused(String reason) -> giveUp(trial.ended(Status.REFUSED, reason), true);
      case Runner.Failed(String reason, boolean badInput) ->
          giveUp(trial.ended(Status.FAILED, reason), badInput);
      case Runner.Cancelled _ -> {
        report("cancelled", Map.of());
        return false;
      }
      case Runner.Left _ -> {
        return false;
      }
    }
    return true;
  }

  private Trial judged(Trial trial, String runFolder, double score) {
    if (!Double.isFinite(score)) {
      return trial.ended(
          Status.FAILED, "its " + plan.settings().objective().metric() + " is not a number");
    }
    Trial further = trial.with(new Trial.Outcome(runFolder, score));
    if (further.outcomes().size() == plan.budgets()) {
      return further.ended(Status.COMPLETED, "");
    }
    return plan.earnsNextBudget(further, others(trial.number()))
        ? further
        : further.ended(Status.STOPPED, "");
  }

  /** Bad input in the very first trial is more likely the file's than that trial's. */
  private void giveUp(Trial trial, boolean badInput) {
    if (badInput && trials.size() == 1) {
      throw new BadInputException(trial.reason());
    }
    record(trial);
  }

  private Map<String, Object> conclude() {
    Trial best =
        plan.best(trials.values())
            .orElseThrow(
                () ->
                    new IllegalStateException(
                        "no trial completed; the first ended with: " + trial(1).reason()));
    Summary summary = new Summary(id, plan, folder, List.copyOf(trials.values()), best);
    SweepFolder.write(
        folder.reportFile(),
        facilities.renderer().render(summary.report()).getBytes(StandardCharsets.UTF_8));
    Map<String, Object> result = summary.result();
    SweepFolder.writeJson(folder.resultFile(), result);
    return result;
  }

  private Trial trial(int number) {
    return Objects.requireNonNull(trials.get(number));
  }

  private List<Trial> others(int number) {
    return trials.values().stream()
        .filter(trial -> trial.number() != number && trial.status() != Status.RUNNING)
        .toList();
  }

  private void record(Trial trial) {
    trials.put(trial.number(), trial);
    report("running", Map.of());
  }

  /** The last state is left for the caller to announce, once the folder is free again. */
  private void report(String status, Map<String, ?> details) {
    folder.save(new Journal(id, plan, experiment, ++revision, List.copyOf(trials.values())));
    state = stateOf(status, details);
    if (status.equals("running")) {
      facilities.announcer().accept(state);
    }
  }

  private Map<String, Object> stateOf(String status, Map<String, ?> details) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("id", id);
    fields.put("folder", folder.path().toString());
    fields.put("status", status);
    fields.put("revision", revision);
    fields.put("metric", plan.settings().objective().metric());
    fields.put("planned", plan.trials());
    fields.put("trials", trials.values().stream().map(Trial::toJson).toList());
    fields.putAll(details);
    return fields;
  }
}
