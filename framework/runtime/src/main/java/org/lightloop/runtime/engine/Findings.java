package org.lightloop.runtime.engine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.lightloop.api.application.Score;
import org.lightloop.api.report.Report;
import org.lightloop.api.tensor.RunState;

/** What a finished plan found, read from the run's state. */
public final class Findings {
  private final Assembly assembly;
  private final RunState root;
  private final Map<Variant, Score> test = new TreeMap<>();
  private final Map<Variant, Score> validation = new TreeMap<>();

  public Findings(Assembly assembly, RunState root) {
    this.assembly = assembly;
    this.root = root;
    for (Leg leg : assembly.legs()) {
      if (leg instanceof Leg.Scoring scoring) {
        (scoring.isTest() ? test : validation)
            .put(scoring.variant(), Loop.scorer(assembly, scoring, root).score());
      }
    }
  }

  /** The metrics by variant. Where nothing was adapted, {@code adapted} is {@code direct}. */
  public static Map<String, Map<String, Double>> byLabel(Map<Variant, Score> scores) {
    Map<String, Map<String, Double>> metrics = new LinkedHashMap<>();
    // Copies, since a plug-in's own kind of map would keep its bundle alive.
    scores.forEach(
        (variant, score) -> metrics.put(variant.label(), new LinkedHashMap<>(score.metrics())));
    if (scores.containsKey(Variant.DIRECT)) {
      metrics.putIfAbsent(Variant.ADAPTED.label(), metrics.get(Variant.DIRECT.label()));
    }
    return metrics;
  }

  /**
   * The curves so far, each {@code {phase, name, samples, x, y}}. The plan need not be finished.
   */
  public static List<Map<String, Object>> curves(Assembly assembly, RunState root) {
    return assembly.legs().stream().flatMap(leg -> new Curves(leg, root).toJson()).toList();
  }

  public Map<String, Map<String, Double>> metrics() {
    return byLabel(test);
  }

  public Map<String, Map<String, Double>> validation() {
    return byLabel(validation);
  }

  /** By each variant that was scored, the counters when its scoring began. */
  public Map<Variant, Map<String, Long>> countersBeforeScoring() {
    Map<Variant, Map<String, Long>> marks = new TreeMap<>();
    test.keySet().forEach(variant -> marks.put(variant, Loop.countersBefore(variant, root)));
    return marks;
  }

  /** The sections of the report that have something to show. */
  public List<Report.Section> sections() {
    List<Report.Section> sections = new ArrayList<>();
    test.forEach(
        (variant, score) ->
            sections.add(
                new Report.Section(heading(variant), explanation(variant), score.figures())));
    sections.add(
        new Report.Section(
            "Training",
            "Each point is the mean over a stretch of steps.",
            assembly.legs().stream()
                .flatMap(leg -> new Curves(leg, root).charts().stream())
                .toList()));
    sections.add(
        new Report.Section(
            "Parameters", "As they are at the end of the run.", assembly.network().figures()));
    sections.add(
        new Report.Section(
            "Twin beside bench",
            "Each stage's output for the first test cases. The ideal twin is given the same input"
                + " as the bench, so a difference is that stage's own error. Adaptation need not"
                + " close it: it trains for what the bench does.",
            Stream.of(
                    new StageViews(Variant.DIRECT, root)
                        .gallery("Before adaptation", assembly.network()),
                    new StageViews(Variant.ADAPTED, root)
                        .gallery("After adaptation", assembly.network()))
                .flatMap(Optional::stream)
                .toList()));
    sections.removeIf(section -> section.figures().isEmpty());
    return sections;
  }

  private static String heading(Variant variant) {
    return switch (variant) {
      case ELECTRONIC -> "Electronic";
      case IDEAL -> "Ideal";
      case DIRECT -> "Direct";
      case ADAPTED -> "Adapted";
    };
  }

  private static String explanation(Variant variant) {
    return switch (variant) {
      case ELECTRONIC -> "The same network in plain electronics, trained on as many samples.";
      case IDEAL -> "The pre-trained network, computed, on the test cases.";
      case DIRECT -> "The pre-trained parameters on the bench, on the test cases.";
      case ADAPTED -> "The bench after the strategy, on the test cases.";
    };
  }
}
