package org.lightloop.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lightloop.runtime.Lab.assertSays;
import static org.lightloop.runtime.Lab.error;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.report.Report;

class ExperimentTest extends LabTest {
  @Test
  void adaptsToTheBenchAndCountsWhatItForesaw() throws IOException {
    Map<?, ?> receipt = lab.start("run", "model.calibrated=true", "data.validation=0.2");
    Map<?, ?> result = lab.result("run");
    Map<?, ?> metrics = (Map<?, ?>) result.get("metrics");
    assertEquals(0, error(metrics, "ideal"), 0.05);
    assertEquals(0.9, error(metrics, "direct"), 0.1);
    assertEquals(0, error(metrics, "adapted"), 0.05);
    assertEquals(receipt.get("exposures"), ((Number) result.get("exposures")).longValue());
    assertEquals(true, result.get("simulated"));
    assertTrue(lab.bench.safe && lab.bench.leased.isEmpty());
    assertEquals(
        List.of("Training", "Twin beside bench", "This run"),
        lab.report.sections().stream().map(Report.Section::heading).toList());
    assertSays(
        "\"bundles\":{\"application\":\"1.0\",\"driver\":\"1.0\",\"model\":\"1.0\",\"strategy\":\"1.0\"}",
        Files.readString(folder.resolve("run/events.jsonl")));
  }

  @Test
  void neverTrainsOnValidationOrTestCases() {
    Map<?, ?> result = lab.run("run", "data.validation=0.2");
    assertEquals(10, lab.application.validatedOn.size());
    assertEquals(40, lab.application.trainedOn.size());
    assertTrue(Collections.disjoint(lab.application.trainedOn, lab.application.validatedOn));
    assertTrue(Collections.max(lab.application.trainedOn) < 50);
    assertEquals(0, error((Map<?, ?>) result.get("validation"), "adapted"), 0.05);
  }

  @Test
  void holdsOutWholeGroups() {
    lab.application.groupSize = 10;
    lab.run("run", "data.validation=0.3");
    assertEquals(20, lab.application.validatedOn.size());
    assertEquals(2, lab.application.validatedOn.stream().map(n -> n / 10).distinct().count());
    assertEquals(30, lab.application.trainedOn.size());
  }

  @Test
  void theSeedDecidesTheRun() throws IOException {
    Map<?, ?> first = lab.run("first");
    assertUndisturbed(first);
    assertNotEquals(
        first.get("parameters_sha256"), lab.run("second", "seed=2").get("parameters_sha256"));
  }

  @Test
  void aStrategyWithoutPhasesIsMeasuredOnce() {
    Map<?, ?> result = lab.run("run", "strategy.name=direct", "drift.every=0");
    Map<?, ?> metrics = (Map<?, ?>) result.get("metrics");
    assertEquals(metrics.get("direct"), metrics.get("adapted"));
    assertEquals(3 + 10, result.get("exposures"));
  }

  @Test
  void aDigitalNetworkNeedsNoBenchOrStrategy() throws IOException {
    Files.writeString(
        folder.resolve("experiment"), Lab.EXPERIMENT.replaceAll("(bench|strategy).*\n", ""));
    assertSays("needs 'strategy.name'", refusal(() -> lab.start("run")));
    Map<?, ?> result = lab.run("run", "model.optical=false");
    assertEquals(Set.of("ideal"), ((Map<?, ?>) result.get("metrics")).keySet());
    assertEquals(false, result.get("simulated"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "pretrain.bach=3|nearest known key is 'pretrain.batch'",
        "model.wieght=3|nearest known key is 'model.weight'",
        "stratgy.name=tune|nearest known key is 'strategy.name'",
        "strategy=tune|write 'strategy.name'",
        "strategy.name=tun|no installed bundle has the strategy 'tun'; the nearest is 'tune'",
        "data.path=absent|absent is missing",
        "data.validation=2|at most 0.9",
        "version=2|this Lightloop reads version 1"
      })
  void badInputCreatesNothing(String set, String message) {
    assertSays(message, refusal(() -> lab.start("run", set)));
    assertFalse(Files.exists(folder.resolve("run")) || Files.exists(folder.resolve("home")));
  }

  @Test
  void refusesABenchWithoutTheModelsDevices() throws IOException {
    Files.writeString(folder.resolve("experiment"), Lab.EXPERIMENT.replace("meter", "camera"));
    assertSays("needs a PowerMeter in the role 'meter'", refusal(() -> lab.start("run")));
  }

  @Test
  void dropsTheKeysOfAReplacedPlugin() throws IOException {
    Files.writeString(
        folder.resolve("experiment"),
        Lab.EXPERIMENT.replace("=scale", "=other") + "model.weight=1\nmodel.window=96");
    lab.run("run", "model.name=scale");
    lab.assertTold("ignoring model.window");
    assertSays("model.weight=1", Files.readString(folder.resolve("run/experiment.yaml")));
  }

  @Test
  void startsFromAnotherRunsParametersAndEndsWhereThatDid() {
    Map<?, ?> first = lab.run("first");
    Map<?, ?> second = lab.run("second", "initial=first/pretrained.npz", "pretrain.samples=0");
    assertEquals(first.get("parameters_sha256"), second.get("parameters_sha256"));
    assertTrue(Files.exists(folder.resolve("second/initial.npz")));

    lab.files.write(folder.resolve("other.npz"), Map.of("bias", DataArray.of(new long[] {1}, 1)));
    assertSays("lacks the model's array", refusal(() -> lab.start("run", "initial=other.npz")));
    assertSays("name its pretrained.npz", refusal(() -> lab.start("run", "initial=first")));
    assertFalse(Files.exists(folder.resolve("run")));
  }

  @Test
  void neverOverwrites() {
    lab.run("run");
    assertSays("already holds a run", refusal(() -> lab.start("run")));
    assertSays("not an empty folder", refusal(() -> lab.start(".")));
    assertSays("not an empty folder", refusal(() -> lab.start("numbers")));
  }

  @Test
  void aLossThatIsNotFiniteStopsTheRun() {
    lab.start("run", "model.weight=1e30");
    assertSays("'loss' is Infinity at step 1 of 'pretrain'", lab.reason("run", "failed"));
    assertTrue(lab.bench.safe && lab.bench.leased.isEmpty());
  }

  @Test
  void evaluatesAsTheRunDidAndOnOtherData() {
    Map<?, ?> result = lab.run("run", "model.calibrated=true");
    assertEquals(result.get("metrics"), lab.ask("run/evaluate", Map.of("folder", "run")));
    lab.writeNumbers("other", 21, 3);
    assertEquals(
        3.43,
        error(lab.ask("run/evaluate", Map.of("folder", "run", "data", "other")), "direct"),
        0.1);
  }

  @Test
  void predictsWithoutTrainingDataAndSaysWhatAnswered() throws IOException {
    lab.run("run");
    Files.delete(folder.resolve("numbers"));
    lab.writeNumbers("other", 1, 3);
    Map<String, ?> request = Map.of("folder", "run", "inputs", List.of("other"), "out", "answers");
    assertEquals("bench", lab.ask("run/predict", request).get("answered_by"));
    assertEquals(6, lab.files.read(folder.resolve("answers")).real(0), 0.2);
    lab.bench.away = true;
    assertSays(
        "--on twin",
        assertThrows(IllegalStateException.class, () -> lab.ask("run/predict", request))
            .getMessage());
    Map<String, ?> onTwin =
        Map.of("folder", "run", "inputs", List.of("other"), "out", "answers", "on", "twin");
    assertEquals("twin", lab.ask("run/predict", onTwin).get("answered_by"));
    assertEquals(6, lab.files.read(folder.resolve("answers")).real(0), 0.2);
    assertSays(
        "would overwrite",
        refusal(
            () ->
                lab.ask(
                    "run/predict",
                    Map.of("folder", "run", "inputs", List.of("other"), "out", "other"))));
  }
}
