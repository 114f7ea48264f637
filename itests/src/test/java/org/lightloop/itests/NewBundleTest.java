package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataArray;
import org.lightloop.formats.InstalledFormats;
import org.lightloop.itests.harness.Child;
import org.lightloop.itests.harness.Product;
import org.lightloop.itests.harness.TinyExperiment;
import org.lightloop.testkit.Prerequisites;

/** What an author does: generates a project, builds it, installs it and uses it in a run. */
class NewBundleTest {
  @TempDir static Path folder;
  private static Product product;

  @BeforeAll
  static void serve() throws IOException {
    product = new Product(Files.createDirectory(folder.resolve("my lab")));
    product.serve();
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  @Test
  void aDeviceLightsTheBench() throws IOException {
    Path project = generate("device", "my-laser");
    buildAndInstall(project);
    JsonNode started = start(project.resolve("experiment.yaml"));
    assertAdapts(started);
    String log = Files.readString(Path.of(started.path("folder").asText(), "events.jsonl"));
    assertTrue(log.contains("lab.device.my-laser"), "the run did not measure with the driver");

    String help = product.run("plugin", "help", "my-laser").expect(0).out();
    assertTrue(
        help.contains("devices.ROLE.full_scale (number; at least 0; at most 1; default 1)"), help);
    assertRefused("must be at most 1", project, "bench.devices.threshold.full_scale=2");
  }

  @Test
  void aStrategyAdaptsTwoFamilies() throws IOException {
    Path project = generate("strategy", "fine_tune");
    buildAndInstall(project);
    assertAdapts(start(project.resolve("experiment.yaml")));
    assertAdapts(
        start(
            Files.writeString(
                folder.resolve("encoder.yaml"),
                """
                data: {path: '%s'}
                application: {name: classification, cases: {train: {limit: 1000}, test: {limit: 300}}}
                model: {name: incoherent-encoder, side: 16}
                pretrain: {samples: 20000, batch: 50, learning_rate: 0.03}
                strategy: {name: fine_tune, training: {samples: 3000, batch: 50, learning_rate: 0.01}}
                bench: {file: '%s', devices: {table: {side: 16}}}
                """
                    .formatted(
                        TinyExperiment.DATA,
                        Prerequisites.root().resolve("examples/benches/encoder-sim.yaml")))));
    assertRefused("but the stages are", project, "strategy.frozen=lens");
  }

  @Test
  void aModelRunsOnTheChipAndCarriesALibrary() throws IOException {
    Path project = generate("model", "Ring2");
    Path pom = project.resolve("pom.xml");
    String library =
        "<dependency><groupId>info.picocli</groupId><artifactId>picocli</artifactId><version>%s</version></dependency>"
            .formatted(picocli.CommandLine.VERSION);
    Files.writeString(
        pom, Files.readString(pom).replace("<dependencies>", "<dependencies>" + library));
    Path source = project.resolve("src/main/java/lab/ring2model/Ring2Model.java");
    Files.writeString(
        source,
        Files.readString(source)
            .replace(
                "return \"Ring2\";",
                "return picocli.CommandLine.Help.Ansi.OFF.string(\"@|bold Ring2|@\");"));
    buildAndInstall(project);
    // This chip changes the network too little to leave a gap, so only check that it was measured.
    JsonNode result = product.follow(start(project.resolve("experiment.yaml"))).result();
    assertTrue(result.path("exposures").asLong() >= 3000, result::toString);
    assertTrue(result.at("/metrics/adapted/accuracy").asDouble() > 0.8, result::toString);
    assertRefused("the nearest known key is 'model.width'", project, "model.widht=8");
  }

  @Test
  void anApplicationIsLearnedAndReadsItsOwnFiles() throws IOException {
    Path project = generate("app", "bars");
    buildAndInstall(project);
    JsonNode started = start(project.resolve("experiment.yaml"));
    assertAdapts(started);

    float[] level = new float[28 * 28];
    Arrays.fill(level, 0.2f);
    Arrays.fill(level, 13 * 28, 16 * 28, 0.8f);
    new InstalledFormats()
        .write(
            product.folder().resolve("level.npz"),
            Map.of("images", DataArray.of(level, 1, 28, 28)));
    product.call(
        "run/predict",
        Map.of(
            "id",
            started.path("id").asText(),
            "inputs",
            List.of("level.npz"),
            "out",
            "answer.npy"));
    JsonNode answer = product.call("inspect", Map.of("file", "answer.npy"));
    assertEquals("[1]", answer.path("shape").toString());
    assertEquals(0, answer.required("max").asInt());
  }

  private static Path generate(String kind, String name) {
    return Path.of(
        product
            .run("bundle", "new", kind, name, "--json")
            .expect(0)
            .json()
            .path("folder")
            .asText());
  }

  /** Offline, and on the Java that a user's shell would find, which need not be 25. */
  private static void buildAndInstall(Path project) throws IOException {
    ProcessBuilder maven =
        new ProcessBuilder(
            "mvn",
            "-B",
            "--offline",
            "-Dmaven.repo.local=" + System.getProperty("localRepository"),
            "verify");
    maven.directory(project.toFile()).environment().remove("JAVA_HOME");
    maven.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    String name = project.getFileName().toString();
    String log =
        new Child(maven, folder.resolve(name + ".out"), folder.resolve(name + ".err"))
            .finish()
            .expect(0)
            .out();
    assertTrue(
        Pattern.compile("Tests run: [1-9]\\d*, Failures: 0, Errors: 0, Skipped: 0")
            .matcher(log)
            .find(),
        log);
    assertFalse(log.contains("[WARNING]"), log);

    Path jar = project.resolve("target/" + name + ".jar");
    try (JarFile entries = new JarFile(jar.toFile())) {
      assertTrue(
          entries.stream().noneMatch(entry -> entry.getName().startsWith("org/")),
          "the bundle has a copy of the API");
    }
    product.call("bundle/install", Map.of("jar", jar.toString()));
    assertFalse(
        product.call("plugin/list", Map.of("name", name)).path(0).required("settings").isEmpty());
  }

  private static JsonNode start(Path experiment, String... settings) {
    return product.call(
        "run/start", Map.of("experiment", experiment.toString(), "set", List.of(settings)));
  }

  private static void assertAdapts(JsonNode started) {
    JsonNode result = product.follow(started).result();
    double adapted = result.requiredAt("/metrics/adapted/accuracy").asDouble();
    assertTrue(
        adapted > 0.5 && adapted > result.requiredAt("/metrics/direct/accuracy").asDouble(),
        result::toString);
  }

  private static void assertRefused(String words, Path project, String setting) {
    String message =
        assertThrows(
                BadInputException.class, () -> start(project.resolve("experiment.yaml"), setting))
            .getMessage();
    assertTrue(message.contains(words), message);
  }
}
