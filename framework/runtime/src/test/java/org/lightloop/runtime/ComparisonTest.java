package org.lightloop.runtime;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lightloop.runtime.Lab.assertSays;
import static org.lightloop.runtime.Lab.error;

import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.lightloop.api.report.Figure;

class ComparisonTest extends LabTest {
  @Test
  void groupsRepeatsAndPlotsScoresAgainstTrainingExposures() {
    Map<?, ?> first = lab.run("first");
    Map<?, ?> second = lab.run("second", "seed=2");
    lab.run("plain", "strategy.name=direct");
    lab.run("brief", "pretrain.batch=5");
    Map<?, ?> reply =
        lab.ask(
            "run/compare",
            Map.of("runs", List.of("first", "plain", "second", "brief"), "out", "both.html"));

    List<?> designs = (List<?>) reply.get("designs");
    assertEquals(
        List.of("tune", "direct", "tune, pretrain.batch=5"),
        designs.stream().map(row -> ((Map<?, ?>) row).get("design")).toList());
    Map<?, ?> tuned = (Map<?, ?>) designs.getFirst();
    assertEquals(2, tuned.get("runs"));
    assertEquals((adapted(first) + adapted(second)) / 2, (double) tuned.get("mean"), 1e-12);
    assertEquals(0L, ((Map<?, ?>) designs.get(1)).get("training_exposures"));
    assertEquals(true, reply.get("simulated"));
    assertTrue(Files.exists(folder.resolve("both.html")));

    Figure.Chart chart = (Figure.Chart) lab.report.sections().getFirst().figures().getFirst();
    double exposures = ((Number) first.get("training_exposures")).doubleValue();
    assertTrue(0 < exposures && exposures < ((Number) first.get("exposures")).doubleValue());
    assertArrayEquals(new double[] {exposures, exposures}, chart.series().getFirst().x());
  }

  @Test
  void refusesWhatItCannotCompareAndOverwritesNoRun() {
    lab.run("run");
    List<String> runs = List.of("run");
    assertSays("absent does not exist", refused(Map.of("runs", List.of("run", "absent"))));
    assertSays("no metric 'dice'; it has error", refused(Map.of("runs", runs, "metric", "dice")));
    assertSays("must end in .html", refused(Map.of("runs", runs, "out", "run/result.json")));
    assertSays("would overwrite", refused(Map.of("runs", runs, "out", "run/report.html")));
  }

  private String refused(Map<String, ?> request) {
    return refusal(() -> lab.ask("run/compare", request));
  }

  private double adapted(Map<?, ?> result) {
    return error((Map<?, ?>) result.get("metrics"), "adapted");
  }
}
