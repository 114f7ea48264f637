package org.lightloop.runtime.command;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.lightloop.api.BadInputException;
import org.lightloop.runtime.run.Facilities;
import org.lightloop.runtime.store.Documents;
import org.lightloop.runtime.store.RunFolder;

/**
 * What a comparison needs of one completed run.
 *
 * @param design its settings, without those that only tell repeats apart
 * @param data the line of its outline that names the cases
 */
record ComparedRun(Path folder, Result result, Map<String, String> design, String data) {
  private static final String STRATEGY = "strategy.name";
  private static final Set<String> REPEATS = Set.of("seed", "bench.seed", "initial");

  /** The part of {@code result.json} that is compared. */
  record Result(
      boolean simulated,
      long exposures,
      long trainingExposures,
      Map<String, Map<String, Double>> metrics) {}

  static ComparedRun read(Facilities facilities, RunFolder folder) {
    if (!Files.exists(folder.result())) {
      throw new BadInputException(
          "the run in " + folder.path() + " has not completed; resume it first");
    }
    Map<String, String> design = new TreeMap<>();
    facilities
        .experimentIn(folder)
        .tree()
        .values()
        .forEach((key, value) -> design.put(key, value.text()));
    design.keySet().removeAll(REPEATS);
    return new ComparedRun(
        folder.path(),
        Documents.readJson(folder.result(), Result.class),
        design,
        folder.record().outline().getFirst());
  }

  String strategy() {
    return design.getOrDefault(STRATEGY, "no strategy");
  }

  /** The scores that the run ended with: on the bench if it has one. */
  Map<String, Double> outcome() {
    return result.metrics().getOrDefault("adapted", scores("ideal"));
  }

  Map<String, Double> scores(String variant) {
    return result.metrics().getOrDefault(variant, Map.of());
  }

  /**
   * The strategy, and how the settings differ from the first run's. A strategy's own settings are
   * set against the first run with that strategy.
   */
  String label(List<ComparedRun> all) {
    ComparedRun sibling =
        all.stream().filter(run -> run.strategy().equals(strategy())).findFirst().orElse(this);
    List<String> parts = new ArrayList<>(List.of(strategy()));
    Set<String> keys = new TreeSet<>(design.keySet());
    keys.addAll(all.getFirst().design.keySet());
    for (String key : keys) {
      ComparedRun base = key.startsWith("strategy.") ? sibling : all.getFirst();
      if (!Objects.equals(design.get(key), base.design.get(key))) {
        parts.add(key.replaceFirst("^strategy\\.", "") + "=" + design.getOrDefault(key, "none"));
      }
    }
    return String.join(", ", parts);
  }
}
