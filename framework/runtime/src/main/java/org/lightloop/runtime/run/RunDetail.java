package org.lightloop.runtime.run;

import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.lightloop.runtime.experiment.Experiment;
import org.lightloop.runtime.store.Documents;
import org.lightloop.runtime.store.EventLog;
import org.lightloop.runtime.store.RunFolder;
import org.lightloop.runtime.store.RunRecord;

/** The reply to {@code run/detail}: all that a watcher who comes late has missed. */
public record RunDetail(Facilities facilities, Runs runs) {
  private static final int MOST_EVENTS = 200;

  public Map<String, Object> of(RunFolder folder) {
    RunRecord record = folder.record();
    Experiment experiment = facilities.experimentIn(folder);
    Optional<Run> present =
        runs.active().stream().filter(run -> run.folder().equals(folder)).findFirst();
    Map<?, ?> shown =
        present
            .<Map<?, ?>>flatMap(run -> run.journal().showing().curves())
            .orElseGet(() -> saved(folder));
    Map<String, Object> detail =
        new LinkedHashMap<>(present.map(Run::state).orElseGet(() -> runs.stateOf(folder)));
    detail.put("planned_exposures", record.exposures());
    detail.put(
        "simulated",
        Boolean.TRUE.equals(shown.get("simulated"))
            || Boolean.TRUE.equals(detail.get("simulated"))
            || !record.bench().isEmpty() && experiment.hasSimulatedTable());
    detail.put("curves", shown.get("curves") instanceof List<?> curves ? curves : List.of());
    present.ifPresent(run -> detail.put("progress", run.journal().lastProgress()));
    detail.put("events", new EventLog(folder.events()).lastTold(MOST_EVENTS));
    Map<String, String> settings = new LinkedHashMap<>();
    experiment.tree().values().forEach((key, value) -> settings.put(key, value.text()));
    detail.put("settings", settings);
    return detail;
  }

  private static Map<?, ?> saved(RunFolder folder) {
    return Files.exists(folder.curves())
        ? Documents.readJson(folder.curves(), Map.class)
        : Map.of();
  }
}
