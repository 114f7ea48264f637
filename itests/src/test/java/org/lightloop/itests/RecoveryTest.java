package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.BadInputException;
import org.lightloop.itests.harness.Child;
import org.lightloop.itests.harness.FollowedRun;
import org.lightloop.itests.harness.Product;
import org.lightloop.itests.harness.TinyExperiment;

/** Kills runs and fills their disks. docs/controller.md has the command for the long version. */
class RecoveryTest {
  private static final int KILLS = Integer.getInteger("kills", 3);
  private static final int SAMPLES = Integer.getInteger("kills.samples", 2000);

  /** Short, so that a short run has many checkpoints and a kill may hit one as it is written. */
  private static final String INTERVAL = System.getProperty("kills.interval", "100ms");

  private static final Pattern RUN_ID = Pattern.compile("\\d{8}-\\d{6}-\\p{XDigit}{4}");
  private static JsonNode undisturbed;

  @TempDir Path folder;

  @BeforeAll
  static void runUndisturbed(@TempDir Path quiet) {
    try (Product product = new Product(quiet)) {
      undisturbed = product.run(runCommand(quiet, "run")).expect(0).json();
    }
    assertEquals(64, undisturbed.path("parameters_sha256").asText().length());
  }

  private static String[] settings() {
    return new String[] {
      "pretrain.samples=" + 2 * SAMPLES,
      "strategy.training.samples=" + SAMPLES,
      "checkpoint.interval=" + INTERVAL
    };
  }

  private static Object[] runCommand(Path folder, String out) {
    return Stream.concat(
            Stream.of("run", TinyExperiment.writeTo(folder), "--json", "--out", out),
            Stream.of(settings()).flatMap(item -> Stream.of("--set", item)))
        .toArray();
  }

  private static void assertUndisturbed(JsonNode result) {
    assertEquals(undisturbed.path("parameters_sha256"), result.path("parameters_sha256"));
    assertEquals(undisturbed.path("metrics"), result.path("metrics"));
  }

  @Test
  void killsAtRandomMomentsChangeNoBit() throws IOException, InterruptedException {
    Random random = new Random(1);
    List<String> moments = new ArrayList<>();
    try (Product product = new Product(folder)) {
      Child child = product.start(runCommand(folder, "run"));
      for (double share : random.doubles(KILLS).sorted().toArray()) {
        if (moments.size() % 5 == 4) {
          Thread.sleep(random.nextLong(3000));
          moments.add("start-up");
        } else {
          FollowedRun run = follow(product, child);
          // The last phase and a half are spared, so that the run cannot end first.
          run.awaitThat(
              "reaches its next kill",
              () ->
                  run.progress().has("phase")
                      && position(run.progress())
                          >= share * (run.progress().path("phases").asInt() - 1.5));
          Thread.sleep(random.nextLong(50));
          moments.add(
              run.progress().path("phase").asText()
                  + " at "
                  + run.progress().path("done")
                  + ", saved "
                  + checkpointAge()
                  + " ms before");
        }
        assertEquals(137, child.kill().status());
        product.disconnect();
        assertFalse(
            Files.exists(folder.resolve("run/result.json")), "the run ended before its kill");
        child = product.start("resume", "run", "--json");
      }
      assertUndisturbed(child.finish().expect(0).json());
    }
    System.out.println(KILLS + " kills changed no bit, during:\n" + String.join("\n", moments));
  }

  @Test
  void aControllerWaitsOutAFullDiskAndItsSuccessorADamagedCheckpoint() throws IOException {
    Path disk = Files.createDirectory(folder.resolve("disk"));
    Process mount =
        new ProcessBuilder(
                "sh",
                "-c",
                "exec unshare -Urm sh -c 'mount -t tmpfs -o size=16m small disk && echo mounted &&"
                    + " exec cat'")
            .directory(folder.toFile())
            .start();
    try (Product product = new Product(folder)) {
      assumeTrue(mount.getInputStream().read() >= 0, "this system lets no user mount a tmpfs");
      Path inside = Path.of("/proc/" + mount.pid() + "/root" + disk.toRealPath());
      product.wrappedIn(
          "nsenter", "-t", "" + mount.pid(), "-U", "-m", "-w", "--preserve-credentials");
      Child controller = product.serve();
      JsonNode started =
          product.call(
              "run/start",
              Map.of(
                  "experiment",
                  TinyExperiment.writeTo(folder).toString(),
                  "out",
                  "disk/run",
                  "set",
                  List.of(settings())));
      FollowedRun run = product.follow(started);
      run.awaitThat("adapts", () -> run.progress().path("phase_index").asInt() > 2);

      // Deleting an old checkpoint frees some space, so the disk is filled until the run notices.
      run.awaitThat(
          "finds its disk full",
          () ->
              fill(inside.resolve("ballast"))
                  && run.state().path("status").asText().equals("suspended"));
      assertTrue(
          run.state().path("reason").asText().contains("No space left on device"),
          run.state()::toString);
      controller.kill();

      Files.delete(inside.resolve("ballast"));
      Path last = newestCheckpoint(inside.resolve("run"));
      Files.write(last, Arrays.copyOf(Files.readAllBytes(last), (int) Files.size(last) / 2));
      product.serve();
      assertUndisturbed(product.follow(started).result());
      assertTrue(
          Files.readString(inside.resolve("run/events.jsonl"))
              .contains(last.getFileName() + " is damaged"));
    } finally {
      mount.destroy();
    }
  }

  @Test
  void aStoppedRunIsSavedAndOnlyOneControllerRunsIt(@TempDir Path elsewhere) throws IOException {
    try (Product first = new Product(folder);
        Product second = new Product(elsewhere)) {
      Child controller = first.serve();
      FollowedRun run =
          TinyExperiment.start(
              first,
              Stream.concat(Stream.of(settings()), Stream.of("checkpoint.interval=1h"))
                  .toArray(String[]::new));
      Path out = Path.of(run.await("running").path("folder").asText());
      run.awaitThat("adapts", () -> run.progress().path("phase_index").asInt() > 2);
      first.call("run/pause", Map.of());
      second.serve();
      Map<String, String> request = Map.of("folder", out.toString());
      assertTrue(
          assertThrows(BadInputException.class, () -> second.call("run/resume", request))
              .getMessage()
              .contains("another controller"));

      first.call("run/resume", request);
      long paused = run.progress().path("exposures").asLong();
      run.awaitThat("goes on", () -> run.progress().path("exposures").asLong() > paused + 100);
      controller.terminate();
      JsonNode result = second.follow(second.call("run/resume", request)).result();
      assertUndisturbed(result);
      long preflight =
          new ObjectMapper()
              .readTree(
                  Files.readAllLines(out.resolve("events.jsonl")).stream()
                      .filter(line -> line.contains("\"purpose\":\"preflight\""))
                      .findFirst()
                      .orElseThrow())
              .path("exposures")
              .asLong();
      assertEquals(
          undisturbed.path("exposures").asLong() + 2 * preflight,
          result.path("exposures").asLong(),
          "only the preflight is repeated");
    }
  }

  private static FollowedRun follow(Product product, Child child) {
    Matcher id = RUN_ID.matcher(child.awaitOutput("exposures").err());
    assertTrue(id.find(), child::err);
    return product.follow(JsonNodeFactory.instance.objectNode().put("id", id.group()));
  }

  private static double position(JsonNode progress) {
    return progress.path("phase_index").asInt()
        + progress.path("done").asDouble() / Math.max(1, progress.path("total").asDouble());
  }

  private long checkpointAge() throws IOException {
    return System.currentTimeMillis()
        - newestCheckpoint(folder.resolve("run")).toFile().lastModified();
  }

  private static Path newestCheckpoint(Path run) throws IOException {
    try (Stream<Path> files = Files.list(run.resolve("checkpoints"))) {
      return files
          .filter(file -> file.getFileName().toString().matches("\\d+\\.npz"))
          .max(Comparator.naturalOrder())
          .orElseThrow();
    }
  }

  private static boolean fill(Path ballast) {
    try (OutputStream out = new FileOutputStream(ballast.toFile(), true)) {
      out.write(new byte[32 << 20]);
      return false;
    } catch (IOException _) {
      return true;
    }
  }
}
