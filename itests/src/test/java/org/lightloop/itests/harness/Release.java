package org.lightloop.itests.harness;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.lightloop.testkit.Prerequisites;

/**
 * The two archives, packed as {@code lightloop dist} does after its build, and unpacked outside the
 * checkout without write permission. Made once for all tests.
 */
public final class Release {
  private static Release shared;

  private final Path folder;
  private final Map<Path, String> asUnpacked;

  private Release() throws IOException {
    folder = Files.createTempDirectory("lightloop release (100%) ");
    Runtime.getRuntime().addShutdownHook(new Thread(this::delete));
    Files.createDirectories(archives());
    Files.createDirectories(folder.resolve("opt"));
    Files.createDirectories(folder.resolve("path"));
    Shell shell = new Shell(Files.createDirectory(folder.resolve("packing")));
    shell
        .run("\"$1\" \"$2\"", Prerequisites.root().resolve("features/archive/pack"), archives())
        .expect(0);
    shell
        .run(
            "for archive in \"$1\"/*.tar.gz; do tar -xzf \"$archive\" -C \"$2\"; done; chmod -R a-w"
                + " \"$2\"",
            archives(),
            folder.resolve("opt"))
        .expect(0);
    Files.createSymbolicLink(
        folder.resolve("path/lightloop"), Path.of("../opt/lightloop/bin/lightloop"));
    asUnpacked = files();
  }

  public static synchronized Release get() throws IOException {
    if (shared == null) {
      shared = new Release();
    }
    return shared;
  }

  public Path archives() {
    return folder.resolve("features/target");
  }

  public Path controller() {
    return folder.resolve("opt/lightloop");
  }

  public Path agent() {
    return folder.resolve("opt/lightloop-agent");
  }

  /**
   * A shell in a new folder that looks like a checkout. There and on the path, {@code lightloop} is
   * a link to the installation's.
   */
  public Shell shellIn(Path parent) throws IOException {
    Shell shell = new Shell(parent, folder.resolve("path"));
    Files.createSymbolicLink(shell.folder().resolve("lightloop"), folder.resolve("path/lightloop"));
    Files.createSymbolicLink(shell.folder().resolve("examples"), controller().resolve("examples"));
    Files.createSymbolicLink(shell.folder().resolve("features"), archives().getParent());
    return shell;
  }

  /** Root may write whatever the permissions, so they alone would prove nothing. */
  public void assertUntouched() throws IOException {
    assertEquals(asUnpacked, files());
  }

  private Map<Path, String> files() throws IOException {
    Map<Path, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(folder.resolve("opt"))) {
      for (Path file : all.toList()) {
        files.put(file, Files.size(file) + " bytes, " + Files.getLastModifiedTime(file));
      }
    }
    return files;
  }

  private void delete() {
    try (Stream<Path> all = Files.walk(folder)) {
      List<Path> files = all.toList();
      files.stream().filter(Files::isDirectory).forEach(each -> each.toFile().setWritable(true));
      for (Path file : files.reversed()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
