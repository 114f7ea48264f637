package org.lightloop.sdk;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;

/**
 * The Maven project of a new bundle. It builds against the installation's own jars, so that nothing
 * need be published, and with the JDK that runs Lightloop, whichever Java runs Maven.
 */
public final class BundleProject {
  private static final Pattern PLACEHOLDER = Pattern.compile("@@([a-z]+)@@");

  private final BundleName name;
  private final Map<String, String> values;

  public BundleProject(BundleName name, Path installation, Path jdk) {
    if (!Files.isRegularFile(installation.resolve("sdk/org.lightloop.testkit.jar"))) {
      throw new BadInputException(
          installation
              + " has nothing to build bundles against; use a controller's installation, not an"
              + " agent's");
    }
    // Surefire splits a class path's entries at commas, and has no way to escape one.
    if (installation.toString().contains(",")) {
      throw new BadInputException(
          "Maven cannot test against a path with a comma; move Lightloop from " + installation);
    }
    this.name = name;
    this.values =
        Map.of(
            "name", name.plugin(),
            "bundle", name.bundle(),
            "class", name.javaClass(),
            "package", name.javaPackage(),
            "installation", installation.toString(),
            "examples", examplesOf(installation).toString(),
            "jdk", jdk.toString());
  }

  /** An archive holds them. A checkout's installation is features/target/lightloop. */
  private static Path examplesOf(Path installation) {
    Path inside = installation.resolve("examples");
    return Files.isDirectory(inside)
        ? inside
        : installation.resolve("../../../examples").normalize();
  }

  /**
   * Writes the project into a new or empty folder.
   *
   * @throws BadInputException if the folder is in use or cannot be written; no file is then changed
   */
  public void writeTo(Path folder) {
    Map<String, String> files = files();
    Deque<Path> made = new ArrayDeque<>();
    try {
      requireUnused(folder);
      for (Map.Entry<String, String> file : files.entrySet()) {
        Path path = folder.resolve(file.getKey());
        makeFolder(Objects.requireNonNull(path.getParent()), made);
        made.push(Files.createFile(path));
        Files.writeString(path, file.getValue());
      }
    } catch (IOException e) {
      made.forEach(path -> path.toFile().delete());
      throw new BadInputException(
          "cannot write the project to %s: %s".formatted(folder, reason(e)), e);
    }
  }

  private static String reason(IOException failure) {
    return switch (failure) {
      case AccessDeniedException _ -> "permission denied";
      case FileAlreadyExistsException taken -> taken.getFile() + " is a file";
      default -> String.valueOf(failure.getMessage());
    };
  }

  private static void makeFolder(Path folder, Deque<Path> made) throws IOException {
    if (!Files.isDirectory(folder)) {
      Path parent = folder.getParent();
      if (parent != null) {
        makeFolder(parent, made);
      }
      made.push(Files.createDirectory(folder));
    }
  }

  private static void requireUnused(Path folder) throws IOException {
    if (Files.isDirectory(folder)) {
      try (Stream<Path> entries = Files.list(folder)) {
        // A repository that was made for the project is no obstacle.
        if (entries.anyMatch(entry -> !entry.endsWith(".git"))) {
          throw new BadInputException(
              folder + " is not empty; give --out a new or an empty folder");
        }
      }
    }
  }

  private Map<String, String> files() {
    String kind = name.kind().word();
    String java = name.javaPackage().replace('.', '/') + "/" + name.javaClass();
    UnaryOperator<String> verbatim = UnaryOperator.identity();
    return Map.of(
        "pom.xml",
        fill(
            "pom.xml",
            text -> text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")),
        ".gitignore",
        "target/\n",
        "README.md",
        fill(kind + "/README.md", verbatim) + "\n" + fill("README.md", verbatim),
        "experiment.yaml",
        fill(kind + "/experiment.yaml", text -> text.replace("'", "''")),
        "src/main/java/" + java + ".java",
        fill(kind + "/Component.java.txt", verbatim),
        "src/test/java/" + java + "Test.java",
        fill(kind + "/Test.java.txt", verbatim));
  }

  private String fill(String template, UnaryOperator<String> escape) {
    try (InputStream bytes = BundleProject.class.getResourceAsStream(template)) {
      return PLACEHOLDER
          .matcher(new String(bytes.readAllBytes(), StandardCharsets.UTF_8))
          .replaceAll(
              match ->
                  Matcher.quoteReplacement(
                      escape.apply(Objects.requireNonNull(values.get(match.group(1))))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
