package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.itests.harness.Child;
import org.lightloop.itests.harness.Product;
import org.lightloop.itests.harness.Release;
import org.lightloop.itests.harness.Shell;
import org.lightloop.mqtt.client.ControllerClient;
import org.lightloop.testkit.Eventually;
import org.lightloop.testkit.Prerequisites;

/** What the archives hold beside the product, and the commands that help to install it. */
class ArchiveTest {
  private static final String PYTHON = "/usr/bin/python3";

  /** Each is wrong in one key, which the validator must name. */
  private static final Map<String, String> WRONG_FILES =
      Map.ofEntries(
          Map.entry(
              "{application: {name: classification}, model: {name: s2nn, layres: 3}}", "layres"),
          Map.entry(
              "{application: {name: classification}, model: {name: s2nn, layers: 2.5}}",
              "model.layers"),
          Map.entry(
              "{application: {name: classification}, model: {name: s2nn, layers: 0}}",
              "model.layers"),
          Map.entry(
              "{application: {name: classification}, model: {name: s2nn, distance: 7.2}}",
              "model.distance"),
          Map.entry("{application: {name: classification}, model: {name: s2mm}}", "model.name"),
          Map.entry(
              "{application: {name: classification}, model: {name: backend, hidden: [8, wide]}}",
              "model.hidden"),
          Map.entry("{model: {name: s2nn}}", "application"),
          Map.entry(
              "{application: {name: classification}, model: {name: s2nn}, version: 2}", "version"),
          Map.entry(
              "{application: {name: classification}, model: {name: s2nn}, pretrain: {schedule:"
                  + " linear}}",
              "pretrain.schedule"),
          Map.entry(
              "{application: {name: classification}, model: {name: s2nn}, strategy: {name: pat,"
                  + " sepn: {share: 1}}}",
              "sepn"),
          Map.entry(
              "{application: {name: classification}, model: {name: s2nn}, calibration:"
                  + " {intensifier: {vlots: 5}}}",
              "vlots"),
          Map.entry(
              "{application: {name: classification}, model: {name: s2nn}, bench: {flie: lab.yaml}}",
              "flie"),
          Map.entry("{name: my lab, devices: {}}", "name"),
          Map.entry("{name: lab, devices: {dmd: {deadline: 5s}}}", "driver"),
          Map.entry("{name: lab, devices: {dmd: {driver: sim-dnd}}}", "devices.dmd.driver"),
          Map.entry(
              "{name: lab, devices: {dmd: {driver: sim-dmd, deadline: 5}}}",
              "devices.dmd.deadline"),
          Map.entry(
              "{name: lab, devices: {table: {driver: sim-diffractive-table, windwo: 9}}}",
              "windwo"),
          Map.entry(
              "{name: lab, devices: {dac: {driver: sim-dac, limits: {amps: {max: 1}}}}}", "amps"));

  @TempDir Path folder;
  private Release release;
  private Shell shell;

  @BeforeEach
  void install() throws IOException {
    release = Release.get();
    shell = release.shellIn(folder);
  }

  @AfterEach
  void leave() throws IOException {
    shell.close();
    release.assertUntouched();
  }

  @Test
  void holdsAllThatWasBuiltAndANoticeForEachLibrary() throws IOException {
    String notices = Files.readString(release.controller().resolve("THIRD-PARTY.txt"));
    assertTrue(notices.contains(":org.eclipse.paho.mqttv5.client:"));
    for (Path built : filesUnder(Product.INSTALLATION)) {
      Path name = Product.INSTALLATION.relativize(built);
      // A build for another platform leaves its native code behind.
      if (!name.toString().matches("lib/.*-(linux|macosx|windows)-.*")) {
        assertEquals(
            -1, Files.mismatch(built, release.controller().resolve(name)), name.toString());
      }
    }
    for (Path bundle : filesUnder(release.controller().resolve("bundles"))) {
      try (JarFile jar = new JarFile(bundle.toFile())) {
        Stream.concat(
                Stream.of(bundle.getFileName().toString()), jar.stream().map(ZipEntry::getName))
            .filter(name -> name.endsWith(".jar") && !name.contains("org.lightloop"))
            .map(name -> name.replaceAll(".*/|(-\\d.*)?\\.jar$", ""))
            .forEach(artifact -> assertTrue(notices.contains(":" + artifact + ":"), artifact));
      }
    }
    for (String name :
        List.of(
            "LICENSE",
            "docs/installing.md",
            "bin/lightloop.cmd",
            "share/systemd/lightloop.service")) {
      assertTrue(Files.isRegularFile(release.controller().resolve(name)), name);
    }
  }

  @Test
  void runsWithoutMavenAndKnowsItsVersion() throws IOException {
    String version =
        shell
            .run("mvn() { exit 99; }; export -f mvn; lightloop --version --json")
            .expect(0)
            .json()
            .path("version")
            .asText();
    assertTrue(
        Files.readString(Prerequisites.root().resolve("pom.xml"))
            .contains("<version>" + version + "</version>"),
        version);
  }

  @Test
  void theAgentServesADeviceWithoutNd4jAndCommandsLoadNeitherThatNorFelix() throws IOException {
    assertEquals(
        List.of(),
        filesUnder(release.agent()).stream()
            .filter(file -> file.getFileName().toString().matches("(nd4j|openblas|javacpp).*"))
            .toList());
    Path agent = release.agent().resolve("bin/lightloop");
    shell.run("\"$1\" runs", agent).expectBadInput("agent");

    Files.writeString(
        shell.folder().resolve("lab.yaml"),
        """
        name: lab
        devices:
          table: {driver: sim-diffractive-table, window: 32, distance: 2.4cm}
          dmd: {driver: sim-dmd, agent: pc}
        """);
    shell.start("lightloop serve lab.yaml").awaitOutput("Serving");
    shell.run("export LIGHTLOOP_JAVA_OPTIONS=-Xlog:class+load:file=classes-%p.log").expect(0);
    shell.run("lightloop credentials add agent pc --out pc.json").expect(0);
    shell.run("lightloop inspect examples/data/mnist/t10k-labels-idx1-ubyte.gz").expect(0);
    shell.run("lightloop run examples/first.yaml --set model.layres=2").expectBadInput("layres");
    Child running =
        shell
            .start("env -u LIGHTLOOP_JAVA_OPTIONS \"$1\" agent pc --connection pc.json", agent)
            .awaitOutput("is running");
    try (ControllerClient client = ControllerClient.connect(shell.home()).orElseThrow()) {
      Eventually.holds(
          "the agent's device is online",
          () ->
              new ObjectMapper()
                  .valueToTree(client.call("status", Map.of()))
                  .at("/benches/0/devices/1/state")
                  .asText()
                  .equals("online"));
    }
    assertFalse(running.err().contains("did not start"), running.err());
    shell.run("lightloop status").expect(0);
    shell.run("lightloop stop").expect(0);

    List<Path> logs =
        filesUnder(shell.folder()).stream()
            .filter(file -> file.toString().endsWith(".log"))
            .toList();
    assertTrue(logs.size() >= 5, logs.toString());
    for (Path log : logs) {
      String classes = Files.readString(log);
      assertTrue(classes.contains(" org.lightloop.mqtt.client.ControllerClient "));
      assertEquals(
          List.of(),
          classes
              .lines()
              .filter(
                  Pattern.compile("] org\\.(nd4j|bytedeco|apache\\.felix|osgi)\\.").asPredicate())
              .toList());
    }
  }

  @Test
  void completionOffersCommandsAndOptions() throws IOException {
    String complete =
        "source \"$1\"; COMP_WORDS=(lightloop \"${@:2}\"); COMP_CWORD=$(($# - 1));"
            + " COMP_LINE=${COMP_WORDS[*]}; set +e; _complete_lightloop; echo \"${COMPREPLY[@]}\"";
    Path script = release.controller().resolve("share/bash-completion/completions/lightloop");
    assertEquals("doctor", shell.run(complete, script, "doc").out().strip());
    assertEquals("update", shell.run(complete, script, "bundle", "up").out().strip());
    assertEquals("--set", shell.run(complete, script, "run", "--s").out().strip());
  }

  @Test
  void theSchemasPassEveryExampleAndNameWhatIsWrong() throws IOException {
    Prerequisites.require(
        shell.run(PYTHON + " -c 'import jsonschema, yaml'").status() == 0,
        "python3-jsonschema or python3-yaml is not installed");
    List<Path> right = new ArrayList<>(filesUnder(release.controller().resolve("examples")));
    right.removeIf(file -> !file.toString().endsWith(".yaml"));
    Path elsewhere =
        Files.writeString(
            folder.resolve("right.yaml"),
            "{name: lab, devices: {camera: {driver: mine, agent: pc, gain: 2, limits: {exposure:"
                + " {max: 1e-3}}}}}");
    right.add(elsewhere);
    Map<Path, String> wrong = new HashMap<>();
    for (var file : WRONG_FILES.entrySet()) {
      wrong.put(
          Files.writeString(folder.resolve(wrong.size() + ".yaml"), file.getKey()),
          file.getValue());
    }
    List<Object> arguments =
        new ArrayList<>(
            List.of(
                Prerequisites.root().resolve("itests/src/test/resources/validate.py"),
                release.controller().resolve("share/schemas")));
    arguments.addAll(right);
    arguments.addAll(wrong.keySet());

    JsonNode verdicts = shell.run(PYTHON + " \"$@\"", arguments.toArray()).expect(0).json();

    assertTrue(verdicts.size() > wrong.size() + 25, verdicts.toString());
    right.forEach(
        file ->
            assertTrue(
                verdicts.path(file.toString()).isEmpty(),
                file + ": " + verdicts.path(file.toString())));
    wrong.forEach(
        (file, key) ->
            assertTrue(
                verdicts.path(file.toString()).toString().contains(key),
                key + ": " + verdicts.path(file.toString())));
  }

  @Test
  void theDoctorExplainsAControllerThatCannotStart() throws IOException {
    try (ServerSocket other = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Files.writeString(
          Files.createDirectory(shell.home()).resolve("controller.yaml"),
          "listen: {port: " + other.getLocalPort() + "}");
      Map<String, JsonNode> findings = doctor("lightloop doctor --json");
      assertEquals("problem", findings.get("controller").path("level").asText());
      assertTrue(
          findings.get("controller").path("message").asText().contains(":" + other.getLocalPort()));
      assertEquals("ok", findings.get("nd4j").path("level").asText());
    }
  }

  @Test
  void theDoctorExplainsBadFlagsAndMovesNoPort() throws IOException {
    try (ServerSocket other = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String kept = "{\"version\":1,\"plain\":" + other.getLocalPort() + "}";
      Path ports =
          Files.writeString(
              Files.createDirectories(shell.home().resolve("broker")).resolve("ports.json"), kept);
      Map<String, JsonNode> findings =
          doctor(
              "LIGHTLOOP_JAVA_OPTIONS='-Xmx200m -XX:TieredStopAtLevel=1"
                  + " -Dorg.bytedeco.javacpp.platform=another' lightloop doctor --json");
      assertEquals(
          List.of("warning", "warning", "warning", "problem", "note"),
          Stream.of("vectors", "memory", "ports", "nd4j", "controller")
              .map(check -> findings.get(check).path("level").asText())
              .toList());
      assertEquals(kept, Files.readString(ports));
    }
  }

  /** The findings of a doctor that meets a problem, by check. */
  private Map<String, JsonNode> doctor(String command) throws IOException {
    Map<String, JsonNode> findings = new HashMap<>();
    for (JsonNode finding : shell.run(command).expect(1).json().path("findings")) {
      assertEquals(
          finding.path("level").asText().equals("ok"),
          finding.path("advice").asText().isEmpty(),
          finding.toString());
      findings.put(finding.path("check").asText(), finding);
    }
    return findings;
  }

  private static List<Path> filesUnder(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }
}
