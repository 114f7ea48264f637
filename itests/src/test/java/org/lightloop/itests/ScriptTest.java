package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.itests.harness.Child;
import org.lightloop.itests.harness.Outcome;
import org.lightloop.itests.harness.Product;
import org.lightloop.testkit.Prerequisites;

/** The {@code lightloop} script in a checkout of its own, where Maven is a mock that counts. */
class ScriptTest {
  @TempDir Path folder;
  private Path checkout;
  private Path source;

  @BeforeEach
  void checkOut() throws IOException {
    checkout = Files.createDirectory(folder.resolve("my checkout"));
    for (String name : List.of("framework/api/src/main", "bundles", "features/target")) {
      Files.createDirectories(checkout.resolve(name));
    }
    Files.copy(Prerequisites.root().resolve("pom.xml"), checkout.resolve("pom.xml"));
    source = Files.createFile(checkout.resolve("framework/api/src/main/Source.java"));
    Path root = Prerequisites.root();
    Files.copy(
        root.resolve("lightloop"),
        checkout.resolve("lightloop"),
        StandardCopyOption.COPY_ATTRIBUTES);
    for (String name : List.of("config", "features/archive")) {
      Files.createSymbolicLink(checkout.resolve(name), root.resolve(name));
    }
    Files.createSymbolicLink(checkout.resolve("features/target/lightloop"), Product.INSTALLATION);

    Path bin = Files.createDirectory(folder.resolve("bin"));
    Files.createSymbolicLink(bin.resolve("ll"), Path.of("../my checkout/lightloop"));
    String mock = "#!/bin/sh\necho \"$*\" >> builds.txt\necho noise\ntest ! -e broken\n";
    assertTrue(Files.writeString(bin.resolve("mvn"), mock).toFile().setExecutable(true));
  }

  private Outcome lightloop(String... arguments) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(folder.resolve("bin/ll").toString());
    builder.command().addAll(List.of(arguments));
    Map<String, String> environment = builder.directory(folder.toFile()).environment();
    environment.put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("LIGHTLOOP_HOME", folder.resolve("home").toString());
    return new Child(builder, folder.resolve("out"), folder.resolve("err")).finish();
  }

  private List<String> builds() throws IOException {
    return Files.readAllLines(checkout.resolve("builds.txt"));
  }

  @Test
  void buildsOnlyWhenASourceIsNewer() throws IOException {
    Outcome first = lightloop("--help").expect(0);
    assertTrue(first.out().startsWith("Usage: lightloop"), first.out());
    assertEquals("", lightloop("--help").expect(0).err());
    assertEquals(1, builds().size());

    Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(60)));
    Files.createFile(checkout.resolve("broken"));
    assertEquals(
        "the build failed", lightloop("runs", "--json").expect(1).json().path("error").asText());
    assertEquals(2, builds().size());

    lightloop("stop").expect(0);
    assertEquals(2, builds().size());
  }

  @Test
  void takesOverTheLockOfAKilledBuild() throws IOException {
    Path target = Files.createDirectory(checkout.resolve("target"));
    Files.createSymbolicLink(target.resolve("build.lock"), Path.of("999999999"));
    lightloop("--help").expect(0);
    assertEquals(1, builds().size());
  }

  @Test
  void distRefusesAPlatformThatHasNoProfile() throws IOException {
    lightloop("dist", "windows").expectBadInput("linux-x86_64|", "|windows-x86_64");
  }

  @Test
  void testRunsTheWholeVerification() throws IOException {
    Files.createFile(checkout.resolve("broken"));
    lightloop("test", "-Dname=value").expect(1);
    assertEquals(List.of("-B -T 2 verify -Dname=value"), builds());
  }
}
