package org.lightloop.provisioning;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.provisioning.inventory.CodeFolder;
import org.lightloop.provisioning.inventory.IncompleteJarException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An in-tray for jars. A whole jar is installed and moved to {@code installed/}, or refused and
 * moved to {@code refused/} beside a file with the reason. An incomplete one waits where it is.
 */
final class DeployFolder {
  private static final Logger LOG = LoggerFactory.getLogger(DeployFolder.class);

  private final Path folder;
  private final Provisioner provisioner;
  private Map<Path, Stamp> lastSeen = Map.of();
  private final Map<Path, Stamp> tried = new HashMap<>();

  DeployFolder(Path folder, Provisioner provisioner) {
    this.folder = folder;
    this.provisioner = provisioner;
  }

  private record Stamp(long size, FileTime modified) {
    static Optional<Stamp> of(Path file) throws IOException {
      try {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        return Optional.of(new Stamp(attributes.size(), attributes.lastModifiedTime()));
      } catch (NoSuchFileException e) {
        return Optional.empty();
      }
    }
  }

  /** Takes each jar that has not changed since the previous scan. */
  void scan() {
    try {
      Map<Path, Stamp> previous = lastSeen;
      lastSeen = list();
      tried.keySet().retainAll(lastSeen.keySet());
      for (Map.Entry<Path, Stamp> entry : lastSeen.entrySet()) {
        Path jar = entry.getKey();
        Stamp stamp = entry.getValue();
        if (stamp.equals(previous.get(jar)) && !stamp.equals(tried.put(jar, stamp))) {
          take(jar, stamp);
        }
      }
    } catch (IOException | RuntimeException e) {
      LOG.error("Cannot install from {}: {}", folder, e.toString());
    }
  }

  private Map<Path, Stamp> list() throws IOException {
    Map<Path, Stamp> jars = new TreeMap<>();
    try (Stream<Path> files = Files.list(CodeFolder.create(folder))) {
      for (Path file : files.toList()) {
        String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(".jar") && !name.startsWith(".") && Files.isRegularFile(file)) {
          Stamp.of(file).ifPresent(stamp -> jars.put(file, stamp));
        }
      }
    }
    return jars;
  }

  private void take(Path jar, Stamp stamp) throws IOException {
    Path installed = folder.resolve("installed").resolve(jar.getFileName());
    Path refused = folder.resolve("refused").resolve(jar.getFileName());
    Path reason = refused.resolveSibling(jar.getFileName() + ".txt");
    try {
      provisioner.install(jar, installed);
      Files.deleteIfExists(refused);
      Files.deleteIfExists(reason);
      move(jar, stamp, installed);
    } catch (IncompleteJarException e) {
      LOG.info("Waiting for the rest of {}", jar);
    } catch (BadInputException e) {
      LOG.warn("Refused {}: {}", jar, e.getMessage());
      Files.createDirectories(folder.resolve("refused"));
      Files.writeString(reason, e.getMessage() + "\n");
      move(jar, stamp, refused);
    }
  }

  /** A jar that was overwritten during its swap stays, and the next scans take it. */
  private static void move(Path jar, Stamp stamp, Path target) throws IOException {
    if (Stamp.of(jar).equals(Optional.of(stamp))) {
      Files.createDirectories(Objects.requireNonNull(target.getParent()));
      Files.move(jar, target, StandardCopyOption.ATOMIC_MOVE);
    }
  }
}
