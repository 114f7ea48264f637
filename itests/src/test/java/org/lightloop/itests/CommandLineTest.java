package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.itests.harness.Child;
import org.lightloop.itests.harness.Outcome;
import org.lightloop.itests.harness.Product;
import org.lightloop.itests.harness.TinyExperiment;

/**
 * The command line as scripts see it: streams, exit status, signals and who hosts the controller.
 */
class CommandLineTest {
  @TempDir Path folder;
  private Product product;
  private Path experiment;

  @BeforeEach
  void prepare() throws IOException {
    product = new Product(Files.createDirectory(folder.resolve("a lab (100%)")));
    experiment = TinyExperiment.writeTo(product.folder());
  }

  @AfterEach
  void stop() {
    product.close();
  }

  @Test
  void twoRunsStartedAtOnceShareOneTransientController() throws IOException {
    Child first = product.start("run", experiment, "--json", "--out", "first");
    Child second = product.start("run", experiment, "--out", "second");

    Outcome json = first.finish().expect(0);
    assertEquals(
        new ObjectMapper().readTree(product.folder().resolve("first/result.json").toFile()),
        json.json());
    assertTrue(json.err().contains("exposures on a simulated bench"), json.err());
    assertFalse(json.err().contains("WARN"), json.err());
    String table = second.finish().expect(0).out();
    assertTrue(table.contains("simulated") && table.contains("second/report.html"), table);

    assertEquals(json.json(), product.run("resume", "first", "--json").expect(0).json());
    assertTrue(product.run("status").expect(1).err().contains("no controller"));
  }

  @Test
  void aSignalOrStopEndsATransientRunSoThatItResumes() {
    Child run =
        product.start("run", experiment, "--set", TinyExperiment.ENDLESS, "--out", "run", "--json");
    run.awaitOutput("[2/");
    Outcome interrupted = run.terminate();
    assertTrue(interrupted.json().path("error").asText().contains("lightloop resume"));

    Child resumed = product.start("resume", "run").awaitOutput("] ");
    assertFalse(resumed.err().contains("[1/"), resumed.err());
    assertTrue(product.run("stop", "--json").expect(0).json().path("stopped").asBoolean());
    assertTrue(resumed.finish().expect(1).err().contains("lightloop resume"));
  }

  @Test
  void badInputGetsOneMessageAndStatus2() throws IOException {
    product.serve();
    assertTrue(product.run("serve").expect(1).err().contains("already serves"));

    Path misspelt =
        Files.writeString(
            product.folder().resolve("misspelt.yaml"),
            Files.readString(experiment).replace("layers:", "layres:"));
    assertOneMessage(product.run("run", misspelt), "model.layres", "model.layers", "9");
    assertOneMessage(product.run("run", experiment, "--set", "data.path=nowhere"), "nowhere");

    Path cut = Files.createDirectory(product.folder().resolve("cut"));
    try (Stream<Path> files = Files.list(TinyExperiment.DATA)) {
      for (Path file : files.toList()) {
        byte[] bytes = Files.readAllBytes(file);
        boolean victim = file.endsWith("train-images-idx3-ubyte.gz");
        Files.write(cut.resolve(file.getFileName()), victim ? Arrays.copyOf(bytes, 5000) : bytes);
      }
    }
    assertOneMessage(product.run("run", experiment, "--set", "data.path=cut"), "train-images");

    product.call("bundle/remove", Map.of("name", "org.lightloop.strategy.bat"));
    assertOneMessage(product.run("run", experiment), "bat", "bundle");
  }

  private static void assertOneMessage(Outcome outcome, String... words) {
    outcome.expectBadInput(words);
    assertEquals(1, outcome.err().lines().count(), outcome.err());
    assertEquals("", outcome.out());
  }

  @Test
  void theUsersChangesSurviveAKillAndARebuildIsNeverStale() throws IOException {
    Path installation = copyOfInstallation();
    Child controller = product.installedAt(installation).serve();
    Path own = BundleChangeTest.greeter("own", "1.0.0", "").writeTo(folder);
    product.call("bundle/install", Map.of("jar", own.toString()));
    product.call("bundle/remove", Map.of("name", "org.lightloop.strategy.pat"));
    product.call("bundle/update", Map.of("name", "org.lightloop.strategy.direct"));
    controller.kill();

    Files.delete(own);
    BundleChangeTest.greeter("org.lightloop.strategy.direct", "7.0.0", "")
        .writeTo(installation.resolve("bundles"));
    BundleChangeTest.greeter("dropped", "3.0.0", "").writeTo(product.home().resolve("deploy"));

    Map<String, String> versions = new HashMap<>();
    for (JsonNode bundle : product.run("bundle", "list", "--json").expect(0).json()) {
      versions.put(bundle.path("name").asText(), bundle.path("version").asText());
    }
    assertEquals("1.0.0", versions.get("own"));
    assertEquals("3.0.0", versions.get("dropped"));
    assertEquals("7.0.0", versions.get("org.lightloop.strategy.direct"));
    assertNull(versions.get("org.lightloop.strategy.pat"));
  }

  private Path copyOfInstallation() throws IOException {
    Path copy = Files.createDirectories(folder.resolve("installation/bundles")).getParent();
    for (String shared : List.of("lib", "features")) {
      Files.createSymbolicLink(copy.resolve(shared), Product.INSTALLATION.resolve(shared));
    }
    try (Stream<Path> jars = Files.list(Product.INSTALLATION.resolve("bundles"))) {
      for (Path jar : jars.toList()) {
        Files.copy(jar, copy.resolve("bundles").resolve(jar.getFileName()));
      }
    }
    return copy;
  }
}
