package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.formats.InstalledFormats;
import org.lightloop.itests.harness.Child;
import org.lightloop.itests.harness.ManualPage;
import org.lightloop.itests.harness.Outcome;
import org.lightloop.itests.harness.Release;
import org.lightloop.itests.harness.Shell;
import org.lightloop.testkit.Prerequisites;

/** Every command of the README and the first experiment, as written, from the unpacked archive. */
class ManualTest {
  /**
   * These start Maven. The first is running this test, and {@link Release} has packed as the second
   * does.
   */
  private static final Pattern BUILDS = Pattern.compile("\\./lightloop (test|dist)( .*)?");

  /** Such a command has a terminal to itself, and the page goes on beside it. */
  private static final Pattern LASTS =
      Pattern.compile(".*lightloop (serve|agent)\\b.*|.*#.*keeps running.*|.*&\\s*(#.*)?");

  private static final Pattern QUICK_START =
      Pattern.compile("\\S*lightloop run \\S*examples/mnist-bat\\.yaml( --out \\S+)?\\s*(#.*)?");

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void install() throws IOException {
    shell = Release.get().shellIn(folder);
  }

  @AfterEach
  void leave() throws IOException {
    shell.close();
    Release.get().assertUntouched();
  }

  @Test
  void theReadmesQuickStartCollapsesOnTheBenchAndRecovers() throws IOException {
    String table =
        follow("README.md").entrySet().stream()
            .filter(entry -> QUICK_START.matcher(entry.getKey()).matches())
            .findFirst()
            .orElseThrow(() -> new AssertionError("the README has no quick start"))
            .getValue()
            .out();
    Path report = Path.of(table.substring(table.indexOf("Report: ") + "Report: ".length()).strip());

    JsonNode result = result(report.getParent());
    assertTrue(result.path("simulated").asBoolean());
    assertTrue(accuracy(result, "ideal") >= 0.88, result.toString());
    assertTrue(accuracy(result, "direct") <= 0.5, result.toString());
    assertTrue(accuracy(result, "adapted") >= 0.85, result.toString());
    assertTrue(Files.readString(report).contains("SEPNs connected"));
  }

  @Test
  void theFirstExperimentGoesAsItsPageSays() throws IOException {
    follow("docs/first-experiment.md");

    Path runs = shell.folder().resolve("runs");
    JsonNode first = result(runs.resolve("first"));
    assertEquals(0.762, accuracy(first, "ideal"), 0.05);
    assertTrue(accuracy(first, "direct") < accuracy(first, "ideal") - 0.15, first.toString());
    assertTrue(accuracy(first, "adapted") > accuracy(first, "direct") + 0.1, first.toString());
    JsonNode rough = result(runs.resolve("rough"));
    assertEquals(accuracy(first, "ideal"), accuracy(rough, "ideal"));
    assertTrue(accuracy(rough, "direct") < accuracy(first, "direct"), rough.toString());

    String events = Files.readString(runs.resolve("long/events.jsonl"));
    assertTrue(
        Pattern.compile("(?s)\"swap\".*\"paused\".*\"cancelled\"").matcher(events).find(), events);
    assertEquals(
        List.of(2000), new InstalledFormats().read(shell.folder().resolve("labels.npy")).shape());
  }

  @Test
  void findsCommandsWhereverAPageHasThem() {
    String page =
        """
        Try `./lightloop doctor`, not `./lightloop` or `pause`.
        ```sh
        # a remark
        cd there && make \\
        all
        ```
        ```
        $ lightloop runs
        lightloop: some output
        ```
        """;
    assertEquals(
        List.of("./lightloop doctor", "cd there && make  all", "lightloop runs"),
        ManualPage.commands(page));
  }

  /** Returns how each command that ends by itself ended. */
  private Map<String, Outcome> follow(String page) throws IOException {
    Map<String, Outcome> outcomes = new LinkedHashMap<>();
    Map<Child, String> lasting = new LinkedHashMap<>();
    for (String command :
        ManualPage.commands(Files.readString(Prerequisites.root().resolve(page)))) {
      boolean repeatsQuickStart =
          QUICK_START.matcher(command).matches()
              && outcomes.keySet().stream().anyMatch(QUICK_START.asMatchPredicate());
      if (BUILDS.matcher(command).matches() || repeatsQuickStart) {
        continue;
      }
      System.out.println(page + ": " + command);
      if (LASTS.matcher(command).matches()) {
        lasting.put(shell.start(command.replaceFirst("&\\s*(#.*)?$", "")), command);
      } else {
        outcomes.put(command, shell.run(command).expect(0));
      }
    }
    lasting.forEach(
        (child, command) -> {
          Outcome outcome = child.terminate();
          assertTrue(
              outcome.status() == 0
                  || outcome.status() == 143
                  || outcome.err().contains("the run was cancelled"),
              command + "\n" + outcome.err());
        });
    return outcomes;
  }

  private static JsonNode result(Path run) throws IOException {
    return new ObjectMapper().readTree(run.resolve("result.json").toFile());
  }

  private static double accuracy(JsonNode result, String variant) {
    return result.path("metrics").path(variant).path("accuracy").asDouble(Double.NaN);
  }
}
