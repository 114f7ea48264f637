package org.lightloop.sweep;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.lightloop.api.report.Figure;
import org.lightloop.api.report.Report;

/**
 * A finished sweep's result and report. Test scores are read only here, and only for trials that
 * validation has already chosen.
 */
record Summary(String id, Plan plan, SweepFolder folder, List<Trial> trials, Trial best) {
  private static final Pattern LEADING_NUMBER =
      Pattern.compile("([-+]?\\d*\\.?\\d+(?:[eE][-+]?\\d+)?)\\s*([a-zµ]*)");

  Map<String, Object> result() {
    Fields run = resultOf(best);
    Map<String, Object> chosen = new LinkedHashMap<>();
    chosen.put("number", best.number());
    chosen.put("values", best.values());
    chosen.put("folder", folder.path().resolve(best.outcomes().getLast().folder()).toString());
    chosen.put("validation", best.score());
    chosen.put("test", testScore(best));
    chosen.put("metrics", run.object("metrics").values());
    Map<String, Object> result = new LinkedHashMap<>();
    result.put("id", id);
    result.put("status", "completed");
    result.put("simulated", simulated());
    result.put("metric", metric());
    result.put("best", chosen);
    result.put("trials", trials.stream().map(Trial::toJson).toList());
    result.put("report", folder.reportFile().toString());
    return result;
  }

  Report report() {
    List<Report.Section> sections = new ArrayList<>();
    sections.add(
        new Report.Section(
            "The chosen trial",
            "Trial %d did best on the validation cases. The figures above are its scores on the test cases, which chose nothing."
                .formatted(best.number()),
            List.of(table("Chosen", List.of(best)))));
    plan.settings().chart().x().ifPresent(key -> sections.add(against(key)));
    sections.add(
        new Report.Section(
            "The search",
            "Scores on the validation cases, of the trials that were completed.",
            searchCharts()));
    sections.add(
        new Report.Section(
            "All trials",
            "The best first. Each is an ordinary run, with a report of its own in its folder.",
            List.of(table("Trials", plan.ranked(trials)))));
    Fields byVariant = resultOf(best).object("metrics");
    Map<String, Map<String, Double>> metrics = new LinkedHashMap<>();
    for (String variant : byVariant.names()) {
      Map<String, Double> byName = new LinkedHashMap<>();
      byVariant
          .object(variant)
          .names()
          .forEach(name -> byName.put(name, byVariant.object(variant).number(name)));
      metrics.put(variant, byName);
    }
    return new Report(
        "Sweep of " + plan.settings().experiment().getFileName(), simulated(), metrics, sections);
  }

  private Report.Section against(String key) {
    SweepSettings.Chart chart = plan.settings().chart();
    String label =
        chart.label().orElse(chart.ratio().map(ratio -> plain(ratio) + " / " + key).orElse(key));
    Map<String, List<Trial>> lines = new LinkedHashMap<>();
    groups(completed(), trial -> chart.series().map(trial::value).orElse(metric()))
        .forEach(
            (name, line) ->
                lines.put(
                    name,
                    groups(line, trial -> trial.value(key)).values().stream()
                        .map(rivals -> plan.ranked(rivals).getFirst())
                        .toList()));
    List<Figure> figures = new ArrayList<>();
    if (isNumeric(key)) {
      ToDoubleFunction<Trial> x =
          trial ->
              chart.ratio().map(ratio -> ratio / number(trial, key)).orElse(number(trial, key));
      BiFunction<String, ToDoubleFunction<Trial>, Figure> plot =
          (title, y) ->
              new Figure.Chart(
                  title,
                  label,
                  metric(),
                  lines.entrySet().stream()
                      .map(line -> series(line.getKey(), line.getValue(), x, y, true))
                      .toList());
      figures.add(plot.apply("Test cases", this::testScore));
      figures.add(plot.apply("Validation cases", Trial::score));
    }
    figures.add(table("The trials shown", lines.values().stream().flatMap(List::stream).toList()));
    return new Report.Section(
        "%s against %s".formatted(metric(), label),
        "Each point is the trial that did best there on the validation cases.",
        figures);
  }

  private List<Figure> searchCharts() {
    ToDoubleFunction<Trial> bestSoFar =
        trial ->
            plan.ranked(
                    completed().stream().filter(other -> other.number() <= trial.number()).toList())
                .getFirst()
                .score();
    List<Figure> charts = new ArrayList<>();
    charts.add(
        new Figure.Chart(
            "Progress",
            "trial",
            metric(),
            List.of(
                series("trial", completed(), Trial::number, Trial::score, false),
                series("best so far", completed(), Trial::number, bestSoFar, true))));
    plan.axes()
        .forEach(
            (key, axis) -> {
              if (isNumeric(key)) {
                boolean log = axis instanceof Axis.Range range && range.log();
                ToDoubleFunction<Trial> x =
                    trial -> log ? Math.log10(number(trial, key)) : number(trial, key);
                charts.add(
                    new Figure.Chart(
                        key,
                        log ? "log10 of " + key : key,
                        metric(),
                        List.of(series("trial", completed(), x, Trial::score, false))));
              }
            });
    return charts;
  }

  private static Figure.Series series(
      String name,
      List<Trial> points,
      ToDoubleFunction<Trial> x,
      ToDoubleFunction<Trial> y,
      boolean joined) {
    List<Trial> sorted =
        points.stream()
            .filter(trial -> Double.isFinite(x.applyAsDouble(trial)))
            .sorted(Comparator.comparingDouble(x))
            .toList();
    return new Figure.Series(
        name,
        sorted.stream().mapToDouble(x).toArray(),
        sorted.stream().mapToDouble(y).toArray(),
        joined);
  }

  private Figure table(String title, List<Trial> shown) {
    List<String> columns = new ArrayList<>(List.of("trial"));
    columns.addAll(plan.axes().keySet());
    columns.addAll(List.of("validation " + metric(), "status", "folder"));
    List<List<String>> rows = new ArrayList<>();
    for (Trial trial : shown) {
      List<String> row = new ArrayList<>(List.of(String.valueOf(trial.number())));
      plan.axes().keySet().forEach(key -> row.add(trial.value(key)));
      boolean scored = !trial.outcomes().isEmpty();
      row.add(scored ? String.format(Locale.ROOT, "%.4g", trial.score()) : "");
      row.add(trial.statusWord() + (trial.reason().isEmpty() ? "" : ": " + trial.reason()));
      row.add(scored ? trial.outcomes().getLast().folder() : "");
      rows.add(row);
    }
    return new Figure.Table(title, columns, rows);
  }

  private static Map<String, List<Trial>> groups(
      List<Trial> members, Function<Trial, String> name) {
    return members.stream()
        .collect(Collectors.groupingBy(name, LinkedHashMap::new, Collectors.toList()));
  }

  /** Whether its values are all numbers, in one unit. */
  private boolean isNumeric(String key) {
    List<Matcher> values =
        completed().stream().map(trial -> LEADING_NUMBER.matcher(trial.value(key))).toList();
    return values.stream().allMatch(Matcher::matches)
        && values.stream().map(value -> value.group(2)).distinct().count() == 1;
  }

  private static double number(Trial trial, String key) {
    return Double.parseDouble(LEADING_NUMBER.matcher(trial.value(key)).replaceFirst("$1"));
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  private List<Trial> completed() {
    return trials.stream().filter(trial -> trial.status() == Trial.Status.COMPLETED).toList();
  }

  private boolean simulated() {
    return trials.stream()
        .flatMap(trial -> trial.outcomes().stream())
        .anyMatch(run -> folder.resultOf(run).text("simulated").equals("true"));
  }

  private String metric() {
    return plan.settings().objective().metric();
  }

  private double testScore(Trial trial) {
    return plan.score(resultOf(trial).object("metrics"));
  }

  private Fields resultOf(Trial trial) {
    return folder.resultOf(trial.outcomes().getLast());
  }
}
