package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;
import org.lightloop.itests.harness.Product;
import org.lightloop.itests.harness.TestBundle;
import org.lightloop.testkit.Eventually;

/** Installs, replaces and rolls back small bundles in one running controller. */
class BundleChangeTest {
  private static final String COMMAND = "org.lightloop.api.control.Command";

  @TempDir static Path folder;
  private static Product product;

  @BeforeAll
  static void serve() {
    product = new Product(folder);
    product.serve();
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  /** A bundle with a command of its own name, which answers with the bundle's version. */
  static TestBundle greeter(String name, String version, String constructor) {
    String source =
        """
        public class Probe implements org.lightloop.api.control.Command {
          Runnable missing;
          public Probe() { %s }
          public String name() { return "%s"; }
          public Object execute(org.lightloop.api.control.Request request) { return "%s"; }
        }
        """;
    return new TestBundle(name, version, source.formatted(constructor, name, version))
        .providing(COMMAND);
  }

  private static JsonNode load(String command, TestBundle bundle) throws IOException {
    return product.call(command, Map.of("jar", bundle.writeTo(folder).toString()));
  }

  private static String answer(String name) {
    return product.call(name, Map.of()).asText();
  }

  private static List<String> listed(String name) {
    return product
        .call("bundle/list", Map.of())
        .valueStream()
        .filter(bundle -> bundle.path("name").asText().equals(name))
        .map(bundle -> bundle.path("version").asText() + " " + bundle.path("state").asText())
        .toList();
  }

  private static void assertRefused(String words, Executable call) {
    String message = assertThrows(BadInputException.class, call).getMessage();
    assertTrue(message.contains(words), message);
  }

  private static void assertRollsBack(String name, String words, TestBundle broken)
      throws IOException {
    load("bundle/install", greeter(name, "1.0.0", ""));
    assertRefused(words, () -> load("bundle/update", broken));
    assertEquals(List.of("1.0.0 ACTIVE"), listed(name));
    assertEquals("1.0.0", answer(name));
  }

  @Test
  void everyShippedBundleIsActive() {
    JsonNode bundles = product.run("bundle", "list", "--json").expect(0).json();
    assertTrue(bundles.findValuesAsText("name").contains("org.lightloop.api"));
    assertEquals(Set.of("ACTIVE"), Set.copyOf(bundles.findValuesAsText("state")));
  }

  @Test
  void aCommandToARunningControllerLoadsNeitherFelixNorNd4j() throws IOException {
    try (Product client = new Product(Files.createDirectory(folder.resolve("client")))) {
      client.environment("LIGHTLOOP_HOME", product.home().toString());
      client.environment("_JAVA_OPTIONS", "-Xlog:class+load:file=classes.txt");
      client.run("status").expect(0);
      String classes = Files.readString(client.folder().resolve("classes.txt"));
      assertTrue(classes.contains(" org.eclipse.paho."));
      assertFalse(classes.contains(" org.apache.felix.") || classes.contains(" org.nd4j."));
    }
  }

  @Test
  void updateByNameReloadsFromWhereTheBundleCame() throws IOException {
    load("bundle/install", greeter("reloaded", "1.0.0", ""));
    Path jar = greeter("reloaded", "2.0.0", "").writeTo(folder);
    assertEquals("1.0.0", answer("reloaded"));

    product.call("bundle/update", Map.of("name", "reloaded"));
    assertEquals("2.0.0", answer("reloaded"));

    Files.delete(jar);
    assertRefused(jar.toString(), () -> product.call("bundle/update", Map.of("name", "reloaded")));
    product.call("bundle/remove", Map.of("name", "reloaded"));
    assertEquals(List.of(), listed("reloaded"));
  }

  @Test
  void rollsBackWhenAPackageIsMissing() throws IOException {
    assertRollsBack(
        "unresolved",
        "needs the package com.vendor.sdk",
        greeter("unresolved", "2.0.0", "").importing("com.vendor.sdk"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Import-Package     | org.lightloop.api.control;version="[99.2,100)" | a newer Lightloop: it needs the package org.lightloop.api.control 99.2.0, and this one has
          Import-Package     | org.lightloop.api.control;version="[0.3,1)" | built for an older Lightloop
          Import-Package     | org.lightloop.api.hologram | this one lacks it. Build it again against this installation
          Import-Package     | com.a;resolution:=optional,com.fazecast.serial | com.fazecast.serial, which no installed bundle provides
          Import-Package     | org.slf4j;version="[3.1,4)" | org.slf4j 3.1.0, and the version here is 2.
          Require-Capability | osgi.ee;filter:="(&(osgi.ee=JavaSE)(version=31))" | built for Java 31, and this controller runs Java 25
          Require-Capability | osgi.extender;filter:="(osgi.extender=osgi.blueprint)" | facility 'osgi.blueprint'
          Require-Bundle     | com.vendor.core | needs the bundle com.vendor.core
          Bundle-NativeCode  | probe/Probe.class;osname=QNX;processor=mips | no native code for
          """)
  void saysWhatToDoAboutABundleThatDoesNotResolve(String header, String value, String words) {
    TestBundle bundle =
        new TestBundle("misfit", "1", "public class Probe {}").header(header, value);
    String message =
        assertThrows(BadInputException.class, () -> load("bundle/install", bundle)).getMessage();
    assertTrue(message.contains(words), message);
    assertFalse(message.contains("osgi.wiring") || message.contains("(&"), message);
    assertEquals(List.of(), listed("misfit"));
  }

  @Test
  void namesAClassThatIsMissing() throws IOException {
    // The class path of this test has it, and the bundle does not import it.
    assertRollsBack(
        "unlinked",
        "the class picocli.CommandLine is missing. Add its library",
        greeter("unlinked", "2.0.0", "picocli.CommandLine.tracer();"));
  }

  @Test
  void namesTheJavaOfClassesThatAreTooNew() throws IOException {
    Path jar = greeter("future", "1.0.0", "").writeTo(folder);
    try (FileSystem entries = FileSystems.newFileSystem(jar)) {
      byte[] code = Files.readAllBytes(entries.getPath("probe/Probe.class"));
      code[7] = 75;
      Files.write(entries.getPath("probe/Probe.class"), code);
    }
    assertRefused(
        "built for Java 31", () -> product.call("bundle/install", Map.of("jar", jar.toString())));
  }

  @Test
  void saysWhatToDoWithAPlainJar() {
    String jar = Product.INSTALLATION.resolve("lib/nd4j-common.jar").toString();
    assertRefused("lightloop bundle new", () -> product.call("bundle/install", Map.of("jar", jar)));
  }

  @Test
  void refusesSettingsThatAreNotDeclared() {
    String source =
        """
        import org.lightloop.api.device.*;
        public class Probe implements Driver<Probe.Keys>, org.lightloop.api.Plugin<Probe.Keys> {
          public record Keys(int baudRate) {}
          public String name() { return "undeclared"; }
          public Class<Keys> settingsType() { return Keys.class; }
          public Device open(Keys settings, DriverContext context) { return null; }
        }
        """;
    TestBundle bundle =
        new TestBundle("undeclared", "1", source).providing("org.lightloop.api.device.Driver");
    assertRefused("'baud_rate' needs @Setting", () -> load("bundle/install", bundle));
  }

  @Test
  void rollsBackWhenTheActivatorFails() throws IOException {
    assertRollsBack(
        "unstarted",
        "did not start",
        greeter("unstarted", "2.0.0", "").header("Bundle-Activator", "probe.Absent"));
  }

  @Test
  void rollsBackWhenAComponentFails() throws IOException {
    assertRollsBack(
        "throwing",
        "no licence dongle",
        greeter("throwing", "2.0.0", "throw new IllegalStateException(\"no licence dongle\");"));
  }

  @Test
  void rollsBackWhenAComponentLacksAService() throws IOException {
    assertRollsBack(
        "unsatisfied",
        "needs a java.lang.Runnable",
        greeter("unsatisfied", "2.0.0", "").needing("java.lang.Runnable", "missing"));
  }

  @Test
  void refusesASecondPluginOfTheSameName() throws IOException {
    String source =
        """
        import org.lightloop.api.device.*;
        import org.lightloop.api.settings.NoSettings;
        public class Probe implements Driver<NoSettings>, org.lightloop.api.Plugin<NoSettings> {
          public String name() { return "lamp"; }
          public Class<NoSettings> settingsType() { return NoSettings.class; }
          public Device open(NoSettings settings, DriverContext context) { return null; }
        }
        """;
    String driver = "org.lightloop.api.device.Driver";
    load("bundle/install", new TestBundle("lamp.first", "1", source).providing(driver));
    assertRefused(
        "lamp.first already offers 'lamp'",
        () -> load("bundle/install", new TestBundle("lamp.second", "1", source).providing(driver)));
    assertEquals(List.of(), listed("lamp.second"));
  }

  @Test
  void aLibraryIsReplacedWithItsUsersAndCannotBeTakenFromThem() throws IOException {
    Function<String, TestBundle> library =
        version ->
            new TestBundle("library", version, "public class Probe {}")
                .header("Export-Package", "com.vendor.camera;version=" + version);
    load("bundle/install", library.apply("1.0.0"));
    load(
        "bundle/install",
        greeter("user", "1.0.0", "").importing("com.vendor.camera;version=\"[1,2)\""));

    JsonNode change = load("bundle/update", library.apply("1.1.0"));
    assertEquals("[\"library\",\"user\"]", change.path("updated").toString());

    assertRefused("com.vendor.camera", () -> load("bundle/update", library.apply("2.0.0")));
    assertRefused(
        "remove them first: user", () -> product.call("bundle/remove", Map.of("name", "library")));
    assertEquals(List.of("1.1.0 ACTIVE"), listed("library"));
    assertEquals("1.0.0", answer("user"));
  }

  @Test
  void refusesToSwapTheControllerItself() {
    String words = "part of the controller";
    assertRefused(words, () -> product.call("bundle/update", Map.of("name", "org.lightloop.api")));
    assertRefused(words, () -> product.call("bundle/remove", Map.of("name", "org.lightloop.mqtt")));
    assertRefused(words, () -> product.call("feature/remove", Map.of("name", "core")));
    assertRefused(words, () -> load("bundle/install", greeter("org.lightloop.broker", "9", "")));
  }

  @Test
  void namesNeverBecomePaths() throws IOException {
    assertRefused(
        "no installed bundle", () -> product.call("bundle/update", Map.of("name", "../x")));
    assertRefused(
        "no feature", () -> product.call("feature/install", Map.of("name", "../src/core")));
    assertRefused(
        "Bundle-SymbolicName",
        () ->
            load(
                "bundle/install", greeter("odd", "1", "").header("Bundle-SymbolicName", "../odd")));
  }

  @Test
  void aFeatureLeavesAndReturnsAsOne() {
    JsonNode removal = product.call("feature/remove", Map.of("name", "diffractive"));
    assertEquals(List.of(), listed("org.lightloop.model.spiking.diffractive"));
    assertTrue(
        product.call("feature/list", Map.of()).findValuesAsText("state").contains("removed"));

    JsonNode comeback = product.call("feature/install", Map.of("name", "diffractive"));
    assertEquals(removal.path("removed"), comeback.path("installed"));
    assertEquals(
        Set.of("installed"),
        Set.copyOf(product.call("feature/list", Map.of()).findValuesAsText("state")));
  }

  @Test
  void theDeployFolderWaitsForTheWholeJar() throws IOException {
    byte[] whole = Files.readAllBytes(greeter("dropped", "1.0.0", "").writeTo(folder));
    byte[] holed = whole.clone();
    Arrays.fill(holed, whole.length / 2, whole.length / 2 + 40, (byte) 0);
    Path deploy = product.home().resolve("deploy");
    Files.write(deploy.resolve("cut.jar"), Arrays.copyOf(whole, whole.length - 30));
    Files.write(deploy.resolve("holed.jar"), holed);
    Path log = product.home().resolve("logs/lightloop.log");
    Eventually.holds(
        "both are tried",
        () ->
            Files.readString(log).lines().filter(it -> it.contains("Waiting for the rest")).count()
                >= 2);
    assertEquals(List.of(), listed("dropped"));

    Files.write(deploy.resolve("cut.jar"), whole);
    Eventually.holds("it is installed", () -> Files.exists(deploy.resolve("installed/cut.jar")));
    assertEquals("1.0.0", answer("dropped"));

    Path broken = greeter("dropped", "2.0.0", "").importing("com.vendor.sdk").writeTo(folder);
    Files.copy(broken, deploy.resolve("broken.jar"));
    Eventually.holds("it is refused", () -> Files.exists(deploy.resolve("refused/broken.jar")));
    assertTrue(
        Files.readString(deploy.resolve("refused/broken.jar.txt")).contains("com.vendor.sdk"));
    assertEquals("1.0.0", answer("dropped"));
  }
}
