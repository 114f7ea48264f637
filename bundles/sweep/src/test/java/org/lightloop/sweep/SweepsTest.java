package org.lightloop.sweep;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.host.SettingFiles;
import org.lightloop.api.report.Figure;
import org.lightloop.api.report.Report;
import org.lightloop.api.settings.SettingTree;

/** Sweeps over a made-up experiment, whose validation and test scores peak at different x. */
@Timeout(60)
class SweepsTest implements SettingFiles, Runner {
  private final BlockingQueue<Map<String, Object>> endings = new LinkedBlockingQueue<>();
  private final List<String> ran = new ArrayList<>();
  private final Map<String, Ending> mishaps = new HashMap<>();
  private Report report;
  private Sweeps sweeps;
  @TempDir Path home;

  @BeforeEach
  void start() throws IOException {
    Files.writeString(home.resolve("experiment"), "seed=1");
    sweeps =
        new Sweeps(
            home,
            new Sweep.Facilities(
                this,
                this,
                drawn -> {
                  report = drawn;
                  return "page";
                },
                state -> {
                  if (!state.get("status").equals("running")) {
                    endings.add(state);
                  }
                }));
  }

  @Test
  void choosesOnValidationAndReportsThatTrialsTestScore() throws Exception {
    Fields best = sweep("vary.x=1..6 in 6").object("result").object("best");
    assertEquals("2", best.object("values").text("x"));
    assertEquals(-9, best.number("test"));
    assertEquals(Map.of("adapted", Map.of("accuracy", -9.0)), report.metrics());
    assertTrue(report.simulated());
    assertEquals("completed", SweepFolder.read(home.resolve("out/result.json")).text("status"));
  }

  @Test
  void aGoalOfMinReversesTheChoice() throws Exception {
    Fields state = sweep("vary.x=1..6 in 6", "objective.goal=min");
    assertEquals("6", state.object("result").object("best").object("values").text("x"));
  }

  @Test
  void chartsTheValidationWinnersAgainstARatio() throws Exception {
    sweep(
        "vary.outputs=2,8,4",
        "vary.kind=a,b",
        "vary.x=2,5",
        "chart.x=outputs",
        "chart.ratio=1600",
        "chart.series=kind");
    Figure.Chart chart = (Figure.Chart) report.sections().get(1).figures().getFirst();
    assertEquals(List.of("a", "b"), chart.series().stream().map(Figure.Series::name).toList());
    assertArrayEquals(new double[] {200, 400, 800}, chart.series().getFirst().x());
    assertArrayEquals(new double[] {-9, -9, -9}, chart.series().getFirst().y());
  }

  @Test
  void onlyLeadingTrialsEarnTheLargerBudget() throws Exception {
    Fields state =
        sweep("vary.x=3,5,2,6", "early_stopping.key=samples", "early_stopping.budgets=10,100");
    assertEquals(List.of("3@10", "3@100", "5@10", "2@10", "2@100", "6@10"), ran);
    assertEquals(List.of("completed", "stopped", "completed", "stopped"), statuses(state));
  }

  @Test
  void patienceEndsTheSearchAlsoWhenItIsContinued() throws Exception {
    sweep("vary.x=1..9 in 9", "early_stopping.patience=2");
    resume();
    assertEquals(List.of("1", "2", "3", "4"), ran);
  }

  @Test
  void anInterruptedSearchMakesTheSameTrialsAndRepeatsNoFinishedOne() throws Exception {
    String[] settings = {"search.method=tpe", "search.trials=12", "vary.x=0.0..9.0"};
    Fields whole = sweep(settings);
    List<String> expected = new ArrayList<>(ran);
    Files.move(home.resolve("out"), home.resolve("first"));
    ran.clear();
    mishaps.put(expected.get(8), new Left());
    launch(settings);
    sweeps.awaitAll(Duration.ofMinutes(1));
    sweeps.continueUnfinished(true);
    assertEquals(whole.objects("trials"), Fields.of(endings.take()).objects("trials"));
    expected.add(8, expected.get(8));
    assertEquals(expected, ran);
  }

  @Test
  void failedTrialsArePassedOverAndRefusedOnesAreTriedAgainLater() throws Exception {
    mishaps.putAll(Map.of("2", new Refused("no bundle"), "3", new Failed("diverged", false)));
    assertEquals(
        List.of("completed", "refused", "failed", "completed"), statuses(sweep("vary.x=1,2,3,4")));
    Fields state = resume();
    assertEquals(List.of("completed", "completed", "failed", "completed"), statuses(state));
    assertEquals(2, state.object("result").object("best").number("number"));
  }

  @Test
  void aRefusedFirstTrialEndsTheSweepAndLeavesTheFolderUsable() throws Exception {
    mishaps.put("1", new Refused("unknown key"));
    Fields state = sweep("vary.x=1,2");
    assertEquals(
        List.of("failed", "unknown key", "true"),
        List.of(state.text("status"), state.text("reason"), state.text("bad_input")));
    assertEquals("completed", sweep("vary.x=2,3").text("status"));
    assertTrue(refusal("vary.x=4,5").contains("holds a different sweep"));
  }

  @Test
  void cancellingATrialStopsTheSweepAndAChangedExperimentCannotContinueIt() throws Exception {
    mishaps.put("2", new Cancelled());
    assertEquals("cancelled", sweep("vary.x=1,2,3").text("status"));
    Files.writeString(home.resolve("experiment"), "seed=2");
    assertTrue(resume().text("reason").contains("has changed"));
    Files.writeString(home.resolve("experiment"), "seed=1");
    assertEquals("completed", sweep("vary.x=1,2,3").text("status"));
    assertEquals(List.of("1", "2", "2", "3"), ran);
  }

  @Test
  void aNewerJournalOrAMissingMetricIsNamed() throws Exception {
    assertTrue(
        sweep("vary.x=1,2", "objective.metric=dice").text("reason").contains("adapted [accuracy]"));
    Files.writeString(home.resolve("out/sweep.json"), "{\"version\":2}");
    assertTrue(
        assertThrows(BadInputException.class, this::resume).getMessage().contains("version 2"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "search.trials=3; needs a section 'vary'",
        "vary.x=0.1..0.2; a grid needs the steps",
        "vary.x=1..999 in 999&vary.y=1..999 in 999; 998001 points",
        "vary.x=1,2&set.data.validation=0; must be above 0",
        "vary.data.validation=0.1,0.2; cannot vary",
        "vary.x=1,2&set.x=1; only one of",
        "vary.x=1,2&chart.x=y; not varied",
        "vary.x=1,2&objective.metric=sparkle; objective.goal",
        "vary.x=1,2&early_stopping.key=samples; both a key and its budgets",
        "vary.x=1,2&search.metod=tpe; 'search.method'"
      })
  void refusesAWrongFileBeforeMakingAnything(String settings, String cause) {
    String message = refusal(settings.split("&"));
    assertTrue(message.contains(cause), message);
    assertFalse(Files.exists(home.resolve("out")));
  }

  @Override
  public Ending run(Path experiment, SettingTree overrides, Path folder, Consumer<String> started) {
    assertEquals("0.2", overrides.get("data.validation").orElseThrow().text());
    String x = overrides.get("x").orElseThrow().text();
    ran.add(x + overrides.get("samples").map(samples -> "@" + samples.text()).orElse(""));
    if (mishaps.containsKey(x)) {
      return mishaps.remove(x);
    }
    IntFunction<Object> peakAt =
        peak -> Map.of("adapted", Map.of("accuracy", -Math.pow(Double.parseDouble(x) - peak, 2)));
    Map<String, Object> result =
        Map.of("simulated", true, "validation", peakAt.apply(2), "metrics", peakAt.apply(5));
    SweepFolder.writeJson(folder.resolve("result.json"), result);
    return new Completed(new Fields(result));
  }

  @Override
  public SettingTree read(Path file) {
    try {
      return SettingTree.parse(Files.readAllLines(file), file.toString(), file.getParent());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toYaml(SettingTree settings) {
    throw new UnsupportedOperationException();
  }

  private void launch(String... settings) throws IOException {
    Path file =
        Files.writeString(
            home.resolve("sweep"), "experiment=experiment\n" + String.join("\n", settings));
    sweeps.start(file, SettingTree.EMPTY, Optional.of(home.resolve("out")));
  }

  private Fields sweep(String... settings) throws Exception {
    launch(settings);
    return Fields.of(endings.take());
  }

  private Fields resume() throws InterruptedException {
    sweeps.resume(new SweepFolder(home.resolve("out")));
    return Fields.of(endings.take());
  }

  private String refusal(String... settings) {
    return assertThrows(BadInputException.class, () -> launch(settings)).getMessage();
  }

  private static List<String> statuses(Fields state) {
    return state.objects("trials").stream().map(trial -> trial.text("status")).toList();
  }
}
