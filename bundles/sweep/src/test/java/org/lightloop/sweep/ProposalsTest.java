package org.lightloop.sweep;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.settings.SettingTree;

class ProposalsTest {
  @Test
  void aGridVisitsEveryPointOnceInOrder() {
    List<Trial> trials = search(_ -> 0, "vary.a=1,2", "vary.b=x,y,z");
    assertEquals(
        List.of("1x", "1y", "1z", "2x", "2y", "2z"),
        trials.stream().map(trial -> trial.value("a") + trial.value("b")).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"random", "tpe"})
  void aSmallSpaceIsExhaustedWithoutARepeat(String method) {
    List<Trial> trials = search(_ -> 0, "search.method=" + method, "vary.a=1..5", "vary.b=x,y");
    assertEquals(10, trials.size());
    assertEquals(10, trials.stream().map(Trial::values).distinct().count());
  }

  @Test
  void theSeedAloneDecides() {
    Function<Integer, List<Trial>> seeded = seed -> searchHill("tpe", seed);
    assertEquals(seeded.apply(1), seeded.apply(1));
    assertNotEquals(seeded.apply(1), seeded.apply(2));
  }

  @Test
  void tpeComesMuchCloserToTheOptimumThanRandomSearch() {
    double tpe = meanShortfall("tpe");
    double random = meanShortfall("random");
    assertTrue(tpe < random / 2, "tpe " + tpe + ", random " + random);
  }

  private static double meanShortfall(String method) {
    return IntStream.range(0, 30)
        .mapToDouble(
            seed ->
                -searchHill(method, seed).stream().mapToDouble(Trial::score).max().orElseThrow())
        .average()
        .orElseThrow();
  }

  private static List<Trial> searchHill(String method, int seed) {
    return search(
        trial ->
            -Math.pow(Math.log10(Double.parseDouble(trial.value("rate"))) + 2, 2)
                - 10 * Math.pow(Double.parseDouble(trial.value("noise")) - 0.7, 2)
                - (trial.value("kind").equals("b") ? 0 : 0.5),
        "search.method=" + method,
        "search.seed=" + seed,
        "search.trials=40",
        "vary.rate=1e-5..1 log",
        "vary.noise=0.0..1.0",
        "vary.kind=a,b,c");
  }

  private static List<Trial> search(ToDoubleFunction<Trial> score, String... settings) {
    Plan plan = new Plan(SettingTree.parse("experiment=e.yaml").with(SettingTree.parse(settings)));
    List<Trial> ended = new ArrayList<>();
    for (int number = 1; number <= plan.trials(); number++) {
      int own = number;
      Proposals.next(plan, number, ended)
          .map(values -> new Trial(own, values))
          .ifPresent(
              trial ->
                  ended.add(
                      trial
                          .with(new Trial.Outcome("", score.applyAsDouble(trial)))
                          .ended(Trial.Status.COMPLETED, "")));
    }
    return ended;
  }
}
