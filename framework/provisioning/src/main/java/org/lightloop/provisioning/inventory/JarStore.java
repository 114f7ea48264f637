package org.lightloop.provisioning.inventory;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.lightloop.api.BadInputException;

/** The home's copies of the user's jars, each named by its digest and never by its contents. */
final class JarStore {
  private static final long LARGEST_MEGABYTES = 1024;
  private static final long LARGEST_BYTES = LARGEST_MEGABYTES << 20;

  private final Path folder;

  JarStore(Path folder) {
    this.folder = folder;
  }

  Path file(OwnJar jar) {
    return folder.resolve(jar.sha256() + ".jar");
  }

  /** Checks the copy, since the original may change at any moment. */
  OwnJar add(Path origin) throws IOException {
    if (!Files.isRegularFile(origin) || !Files.isReadable(origin)) {
      throw new BadInputException("there is no readable jar at " + origin);
    }
    if (Files.size(origin) > LARGEST_BYTES) {
      throw tooLarge(origin);
    }
    Path draft = folder.resolve("incoming.jar");
    try {
      String sha256 = copy(origin, draft);
      OwnJar jar = new OwnJar(nameOfWholeBundle(draft, origin), sha256, origin);
      Files.move(draft, file(jar), StandardCopyOption.ATOMIC_MOVE);
      return jar;
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  void keepOnly(Collection<OwnJar> jars) throws IOException {
    Set<Path> kept = jars.stream().map(this::file).collect(Collectors.toSet());
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        if (file.toString().endsWith(".jar") && !kept.contains(file)) {
          Files.delete(file);
        }
      }
    }
  }

  private static String copy(Path origin, Path draft) throws IOException {
    MessageDigest digest;
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
    try (InputStream bytes = new DigestInputStream(Files.newInputStream(origin), digest)) {
      Files.copy(bytes, draft, StandardCopyOption.REPLACE_EXISTING);
    }
    try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      channel.force(false);
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  private static String nameOfWholeBundle(Path copy, Path origin) throws IOException {
    // The index at the end proves little: a copy may be made at full length and filled in later.
    // Reading from the front checks every entry's CRC.
    try (ZipFile index = new ZipFile(copy.toFile());
        ZipInputStream entries =
            new ZipInputStream(new BufferedInputStream(Files.newInputStream(copy)))) {
      int count = 0;
      for (long room = LARGEST_BYTES; entries.getNextEntry() != null; count++) {
        room -= entries.skip(room + 1);
        if (room < 0) {
          throw tooLarge(origin);
        }
      }
      if (count != index.size()) {
        throw new IncompleteJarException(origin);
      }
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      throw new IncompleteJarException(origin);
    }
    return BundleJar.symbolicName(copy)
        .orElseThrow(
            () ->
                new BadInputException(
                    origin
                        + " is a plain jar, not a bundle: its manifest has no valid"
                        + " Bundle-SymbolicName. Start a project with 'lightloop bundle new', and"
                        + " move your code into it; a library goes among its dependencies"));
  }

  private static BadInputException tooLarge(Path origin) {
    return new BadInputException(
        origin + " holds more than the limit for a bundle, " + LARGEST_MEGABYTES + " MB");
  }
}
