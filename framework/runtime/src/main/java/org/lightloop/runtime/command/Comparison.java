package org.lightloop.runtime.command;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.lightloop.api.BadInputException;
import org.lightloop.api.report.Figure;
import org.lightloop.api.report.Report;
import org.lightloop.runtime.run.Facilities;
import org.lightloop.runtime.store.Documents;
import org.lightloop.runtime.store.RunFolder;

/** Completed runs side by side. Those that differ only in their seeds count as repeats. */
final class Comparison {
  private static final String EXPOSURES = "training exposures";

  private final Facilities facilities;
  private final List<ComparedRun> runs;
  private final Map<String, List<ComparedRun>> designs = new LinkedHashMap<>();
  private final String metric;

  Comparison(Facilities facilities, List<RunFolder> folders, Optional<String> chosenMetric) {
    if (folders.isEmpty()) {
      throw new BadInputException("compare needs at least one run");
    }
    this.facilities = facilities;
    runs = folders.stream().distinct().map(each -> ComparedRun.read(facilities, each)).toList();
    runs.forEach(run -> designs.computeIfAbsent(run.label(runs), _ -> new ArrayList<>()).add(run));
    metric =
        chosenMetric
            .or(() -> runs.getFirst().outcome().keySet().stream().findFirst())
            .orElse("accuracy");
    for (ComparedRun run : runs) {
      if (!run.outcome().containsKey(metric)) {
        throw new BadInputException(
            "the run in %s has no metric '%s'; it has %s"
                .formatted(run.folder(), metric, String.join(", ", run.outcome().keySet())));
      }
    }
  }

  /** Writes the report, and returns its figures. */
  Map<String, Object> write(Optional<Path> out) {
    Path file =
        out.orElse(
            facilities
                .home()
                .resolve("comparisons")
                .resolve(Instant.now().toEpochMilli() + ".html"));
    if (!file.toString().endsWith(".html")) {
      throw new BadInputException(
          file + ": the report is a web page, so its name must end in .html");
    } else if (file.endsWith("report.html") && Files.exists(file)) {
      throw new BadInputException("the comparison would overwrite " + file);
    }
    boolean simulated = runs.stream().anyMatch(run -> run.result().simulated());
    Documents.writeText(file, facilities.plugins().renderer().render(report(simulated)));
    Map<String, Object> reply = new LinkedHashMap<>();
    reply.put("report", file.toString());
    reply.put("metric", metric);
    reply.put("simulated", simulated);
    reply.put("same_data", hasSameData());
    reply.put("designs", designRows());
    reply.put("runs", runRows());
    return reply;
  }

  private boolean hasSameData() {
    return runs.stream().map(ComparedRun::data).distinct().count() == 1;
  }

  private Report report(boolean simulated) {
    List<Figure.Series> points = new ArrayList<>();
    designs.forEach(
        (label, repeats) ->
            points.add(
                new Figure.Series(
                    label,
                    repeats.stream().mapToDouble(run -> run.result().trainingExposures()).toArray(),
                    repeats.stream().mapToDouble(this::score).toArray(),
                    false)));
    return new Report(
        "Comparison of " + runs.size() + " runs",
        simulated,
        Map.of(),
        List.of(
            new Report.Section(
                metric + " against exposures",
                "Each point is a run's final score on its test cases. Training exposures are those"
                    + " that its strategy took, without calibrations, scoring or reference frames."
                    + (hasSameData() ? "" : " The runs do not all have the same data."),
                List.of(
                    new Figure.Chart("Test cases", EXPOSURES, metric, points),
                    table("Designs, over their seeds", designRows()))),
            new Report.Section(
                "Runs",
                "Each has a report of its own in its folder.",
                List.of(table(metric, runRows())))));
  }

  private List<Map<String, Object>> designRows() {
    List<Map<String, Object>> rows = new ArrayList<>();
    designs.forEach(
        (label, repeats) -> {
          DoubleSummaryStatistics scores = over(repeats, this::score);
          Map<String, Object> row = new LinkedHashMap<>();
          row.put("design", label);
          row.put("runs", repeats.size());
          row.put(
              "training_exposures",
              Math.round(over(repeats, run -> run.result().trainingExposures()).getAverage()));
          row.put("mean", scores.getAverage());
          row.put("least", scores.getMin());
          row.put("most", scores.getMax());
          rows.add(row);
        });
    return rows;
  }

  private List<Map<String, Object>> runRows() {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (ComparedRun run : runs) {
      Map<String, Object> row = new LinkedHashMap<>();
      row.put("folder", run.folder().toString());
      row.put("design", run.label(runs));
      row.put("simulated", run.result().simulated());
      row.put("training_exposures", run.result().trainingExposures());
      row.put("exposures", run.result().exposures());
      run.result()
          .metrics()
          .forEach(
              (variant, scores) ->
                  Optional.ofNullable(scores.get(metric))
                      .ifPresent(score -> row.put(variant, score)));
      rows.add(row);
    }
    return rows;
  }

  private double score(ComparedRun run) {
    return Objects.requireNonNull(run.outcome().get(metric));
  }

  private static DoubleSummaryStatistics over(
      List<ComparedRun> repeats, ToDoubleFunction<ComparedRun> figure) {
    return repeats.stream().mapToDouble(figure).summaryStatistics();
  }

  private static Figure table(String title, List<Map<String, Object>> rows) {
    List<String> keys = rows.stream().flatMap(row -> row.keySet().stream()).distinct().toList();
    return new Figure.Table(
        title,
        keys.stream().map(key -> key.replace('_', ' ')).toList(),
        rows.stream()
            .map(row -> keys.stream().map(key -> text(row.getOrDefault(key, ""))).toList())
            .toList());
  }

  private static String text(Object value) {
    return value instanceof Double number
        ? String.format(Locale.ROOT, "%.4g", number)
        : value.toString();
  }
}
