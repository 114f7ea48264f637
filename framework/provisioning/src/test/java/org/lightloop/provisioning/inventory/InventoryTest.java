package org.lightloop.provisioning.inventory;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;

class InventoryTest {
  private static final String DEVICE = "org.lightloop.device.lamp";

  @TempDir Path installation;
  @TempDir Path home;

  @BeforeEach
  void ship() throws IOException {
    Path features = Files.createDirectory(installation.resolve("features"));
    Path bundles = Files.createDirectory(installation.resolve("bundles"));
    Files.writeString(features.resolve("core.feature"), "# comment\nengine 70\n");
    Files.writeString(features.resolve("agent.feature"), "relay 30\n");
    Files.writeString(features.resolve("a.feature"), "model\r\n\r\nshared\r\n" + DEVICE);
    Files.writeString(features.resolve("b.feature"), "shared\n");
    for (String name : List.of("engine", "relay", "model", "shared", DEVICE)) {
      jar(bundles.resolve(name + ".jar"), name);
    }
  }

  private static Path jar(Path file, String name) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().putValue("Bundle-SymbolicName", name + ";singleton:=true");
    new JarOutputStream(Files.newOutputStream(file), manifest).close();
    return file;
  }

  private Inventory open() throws IOException {
    return new Inventory(installation, home, "serve");
  }

  private Map<String, BundleJar> planAfterRestart() throws IOException {
    return open().plan(open().choices());
  }

  @Test
  void anAgentHasOnlyItsFrameworkAndTheDevices() throws IOException {
    Inventory agent = new Inventory(installation, home, "agent");
    assertEquals(Set.of("relay", DEVICE), agent.plan(agent.choices()).keySet());
  }

  @Test
  void onlyAServingControllerLoadsTheConsole() throws IOException {
    Files.writeString(installation.resolve("features/console.feature"), "pages\n");
    jar(installation.resolve("bundles/pages.jar"), "pages");
    assertEquals(Set.of("engine", "model", "shared", DEVICE, "pages"), planAfterRestart().keySet());
    Inventory brief = new Inventory(installation, home, "transient");
    assertEquals(Set.of("engine", "model", "shared", DEVICE), brief.plan(brief.choices()).keySet());
  }

  @Test
  void removalsLastAndASharedBundleStays() throws IOException {
    Inventory inventory = open();
    inventory.save(inventory.choices().withoutFeature(inventory.features().iterator().next()));
    assertEquals(Set.of("engine", "shared"), planAfterRestart().keySet());

    inventory.save(inventory.choices().withoutBundle("shared"));
    assertEquals(Set.of("engine"), planAfterRestart().keySet());
  }

  @Test
  void theUsersJarOutlivesItsOriginal() throws IOException {
    Inventory inventory = open();
    Path original = jar(home.resolve("my model=1.jar"), "model");
    inventory.save(inventory.using(inventory.stage(original), inventory.choices()));
    inventory.discardUnusedJars();
    byte[] bytes = Files.readAllBytes(original);
    Files.delete(original);

    assertArrayEquals(bytes, Files.readAllBytes(planAfterRestart().get("model").file()));
    assertEquals(original, open().choices().ownJars().get("model").origin());
  }

  @Test
  void theInstallationsJarIsNeverPinned() throws IOException {
    Inventory inventory = open();
    Path shipped = installation.resolve("bundles/model.jar");
    Choices removed = inventory.choices().withoutFeature(inventory.features().iterator().next());
    inventory.save(inventory.using(inventory.stage(shipped), removed));
    assertEquals(shipped, planAfterRestart().get("model").file());
  }

  @Test
  void noBeginningOfAJarPassesForIt() throws IOException {
    Inventory inventory = open();
    byte[] whole = Files.readAllBytes(installation.resolve("bundles/model.jar"));
    for (int length = 0; length < whole.length; length += 7) {
      Path part = Files.write(home.resolve("part.jar"), Arrays.copyOf(whole, length));
      assertThrows(IncompleteJarException.class, () -> inventory.stage(part));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "version=2,newer Lightloop",
    "nonsense,damaged",
    "'version=1\nbundle.x=../y',damaged"
  })
  void aRecordThatCannotBeTrustedIsRefused(String text, String words) throws IOException {
    Inventory inventory = open();
    Files.writeString(home.resolve("bundles/installed.properties"), text);
    assertTrue(
        assertThrows(BadInputException.class, inventory::choices).getMessage().contains(words));
  }

  @Test
  void aMissingBundleIsNamed() throws IOException {
    Files.delete(installation.resolve("bundles/model.jar"));
    assertTrue(
        assertThrows(BadInputException.class, this::open).getMessage().contains("bundle model"));
  }
}
