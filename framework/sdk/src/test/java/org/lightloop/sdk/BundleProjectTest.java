package org.lightloop.sdk;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;

class BundleProjectTest {
  @TempDir Path folder;
  private Path installation;
  private BundleProject project;

  @BeforeEach
  void install() throws IOException {
    installation = folder.resolve("R&D <Ada's> $1");
    Files.createDirectories(installation.resolve("examples"));
    Files.createFile(
        Files.createDirectory(installation.resolve("sdk")).resolve("org.lightloop.testkit.jar"));
    project = new BundleProject(new BundleName(BundleKind.MODEL, "ring"), installation, folder);
  }

  @ParameterizedTest
  @CsvSource({
    "device, my-laser, lab.mylaserdriver.MyLaserDriver",
    "driver, ThorLabs_2, lab.thorlabs2driver.ThorLabs2Driver",
    "strategy, switch, lab.switchstrategy.SwitchStrategy",
    "strategy, my-strategy, lab.mystrategy.MyStrategy",
    "model, model, lab.modelmodel.ModelModel",
    "app, class, lab.classapplication.ClassApplication"
  })
  void everyNameGivesALegalClass(String kind, String word, String expected) {
    BundleName name = new BundleName(BundleKind.parse(kind), word);
    assertEquals(expected, name.javaPackage() + "." + name.javaClass());
  }

  @ParameterizedTest
  @CsvSource({
    "My Laser, my-laser",
    "3d-net, my-3d-net",
    "../up, up",
    "Köhler, kohler",
    "'', my-app",
    "a--b, a-b",
    "相机, my-app"
  })
  void anAwkwardNameGetsASuggestion(String typed, String suggestion) {
    assertRefused("as in '" + suggestion + "'", () -> new BundleName(BundleKind.APP, typed));
  }

  @Test
  void pathsStayTextInEachFormat() throws Exception {
    Path out = folder.resolve("new/ring");
    project.writeTo(out);
    assertEquals(
        installation.toString(),
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(out.resolve("pom.xml").toFile())
            .getElementsByTagName("lightloop.installation")
            .item(0)
            .getTextContent());
    assertTrue(
        Files.readString(out.resolve("experiment.yaml"))
            .contains("R&D <Ada''s> $1/examples/data/mnist'"));
  }

  @Test
  void whatIsThereIsLeftAlone() throws IOException {
    Path out = Files.createDirectory(folder.resolve("used"));
    Path notes = Files.writeString(out.resolve("README.md"), "mine");
    assertRefused("is not empty", () -> project.writeTo(out));
    assertRefused("is a file", () -> project.writeTo(notes));
    assertRefused("README.md is a file", () -> project.writeTo(notes.resolve("below")));
    assertEquals("mine", Files.readString(notes));
    assertEquals(List.of("README.md"), List.of(out.toFile().list()));
  }

  @Test
  void anAgentHasNothingToBuildAgainst() {
    assertRefused(
        "not an agent's",
        () -> new BundleProject(new BundleName(BundleKind.APP, "a"), folder, folder));
  }

  @Test
  void anInstallationThatMavenCannotNameIsRefused() throws IOException {
    Path moved = Files.move(installation, folder.resolve("Optics, room 3"));
    assertRefused(
        "a comma", () -> new BundleProject(new BundleName(BundleKind.APP, "a"), moved, folder));
  }

  private static void assertRefused(String words, Runnable action) {
    String message = assertThrows(BadInputException.class, action::run).getMessage();
    assertTrue(message.contains(words), message);
  }
}
