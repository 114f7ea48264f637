package org.lightloop.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lightloop.runtime.Lab.assertSays;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.device.DeviceException;
import org.lightloop.runtime.store.Documents;
import org.lightloop.runtime.store.RunFolder;

class DurabilityTest extends LabTest {
  private static final String EVERY_STEP = "checkpoint.interval=0s";

  @Test
  void aStepCutShortByShutdownIsNotSavedAndTheNextControllerGoesOn() throws IOException {
    lab.startUntilDeviceLeaves("run", 6);
    lab.close();
    assertTrue(lab.bench.leased.isEmpty());
    restart(true);
    lab.install("strategy", null);
    lab.runs.continueUnfinished();
    assertSays("the strategy 'tune'", lab.reason("run", "suspended"));
    lab.install("strategy", new TuningStrategy("tune", 400));
    assertUndisturbed(lab.result("run"));
  }

  @Test
  void resumesFromAMovedFolderWithATornLog() throws IOException {
    cancelAt(6);
    Files.writeString(
        folder.resolve("run/events.jsonl"), "{\"exposures\":9", StandardOpenOption.APPEND);
    try (Lab other = new Lab(folder.resolve("other"))) {
      Files.move(folder.resolve("run"), other.folder.resolve("moved"));
      Map<?, ?> result = other.resume("moved");
      assertUndisturbed(result);
      // One more preflight than was foreseen.
      assertEquals(
          new RunFolder(other.folder.resolve("moved")).record().exposures() + 3,
          ((Number) result.get("exposures")).longValue());
      assertTrue(
          Files.readAllLines(other.folder.resolve("moved/events.jsonl")).stream()
              .allMatch(line -> line.matches("\\{\"version.*}")));
      assertEquals(result, other.resume("moved"));
    }
  }

  @ParameterizedTest
  @CsvSource({"npz,cut", "npz,flip", "bin,cut", "bin,flip"})
  void aDamagedLastCheckpointLeavesThePreviousOne(String kind, String damage) throws IOException {
    cancelAt(6);
    List<Path> files = checkpointFiles(kind);
    byte[] bytes = Files.readAllBytes(files.getLast());
    bytes[bytes.length - 1 - (kind.equals("npz") ? 80 : 0)] ^= 1;
    Files.write(
        files.getLast(), damage.equals("cut") ? Arrays.copyOf(bytes, bytes.length - 2) : bytes);
    assertUndisturbed(lab.resume("run"));
    lab.assertTold("is damaged");
    assertEquals(2, checkpointFiles("npz").size());
  }

  @Test
  void refusesToResumeWithoutAWholeCheckpoint() throws IOException {
    cancelAt(6);
    for (Path file : checkpointFiles("npz")) {
      Files.write(file, new byte[2]);
    }
    assertSays("is damaged", refusal(() -> lab.resume("run")));
  }

  @Test
  void aFullDiskFailsALoneRunAndSuspendsAServedOne() throws IOException {
    lab.at(6, () -> lab.files.full = true);
    lab.start("run", EVERY_STEP);
    assertSays("No space left on device", lab.reason("run", "failed"));
    restart(true);
    lab.at(20, () -> lab.files.full = true);
    lab.ask("run/resume", Map.of("folder", "run"));
    assertSays("No space left on device", lab.reason("run", "suspended"));
    lab.files.full = false;
    assertUndisturbed(lab.resume("run"));
  }

  @Test
  void noticesChangedDataAndNewerFolders() throws IOException {
    cancelAt(6);
    lab.writeNumbers("numbers", 60, 0.6f);
    assertSays("numbers has changed", refusal(() -> lab.resume("run")));
    Files.writeString(folder.resolve("run/run.json"), "{\"version\": 2}");
    assertSays("has version 2", refusal(() -> lab.resume("run")));
  }

  @Test
  void runsQueueForOneBenchAndPassOnAnother() throws IOException {
    lab.startUntilDeviceLeaves("first", 6);
    lab.ask("run/pause", Map.of());
    lab.bench.away = false;
    lab.start("second");
    lab.run("third", "bench.name=two");
    assertEquals(
        List.of("completed", "paused", "queued"),
        ((List<?>) lab.call("run/list", Map.of()))
            .stream().map(state -> ((Map<?, ?>) state).get("status").toString()).sorted().toList());
    restart(true);
    lab.runs.continueUnfinished();
    lab.awaitStatus("first", "paused");
    lab.awaitStatus("second", "queued");
    assertUndisturbed(lab.resume("first"));
    lab.result("second");
  }

  @Test
  void repeatedAttemptsCountAsExposuresAndChangeNothingElse() throws IOException {
    lab.at(
        20,
        () -> {
          throw new DeviceException("a frame was lost");
        });
    long foreseen = (Long) lab.start("run").get("exposures");
    assertEquals(foreseen + 4, ((Number) lab.result("run").get("exposures")).longValue());
    assertUndisturbed(lab.result("run"));
    lab.assertTold("a frame was lost");
  }

  /** Leaves a run with checkpoints before each of its last two steps. */
  private void cancelAt(long measurement) throws IOException {
    lab.startUntilDeviceLeaves("run", measurement, EVERY_STEP);
    lab.ask("run/cancel", Map.of());
    lab.awaitStatus("run", "cancelled");
    lab.bench.away = false;
  }

  private List<Path> checkpointFiles(String extension) {
    return Documents.list(folder.resolve("run/checkpoints")).stream()
        .filter(file -> file.toString().endsWith(extension))
        .sorted(
            Comparator.comparing(
                file -> Long.valueOf(file.getFileName().toString().replaceAll("\\D", ""))))
        .toList();
  }
}
