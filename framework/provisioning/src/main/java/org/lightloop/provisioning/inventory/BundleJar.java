package org.lightloop.provisioning.inventory;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.jar.JarFile;
import java.util.regex.Pattern;

/**
 * A bundle on disk.
 *
 * @param name its symbolic name
 * @param startLevel bundles start in rising order of this, and stop in falling order
 * @param framework whether it is part of the controller, and so cannot be replaced while that runs
 */
public record BundleJar(String name, Path file, int startLevel, boolean framework) {
  static final int PLUGIN_LEVEL = 50;
  private static final Pattern SYMBOLIC_NAME = Pattern.compile("[\\w-]+(\\.[\\w-]+)*");

  static BundleJar plugin(String name, Path file) {
    return new BundleJar(name, file, PLUGIN_LEVEL, false);
  }

  /** Empty if the jar has no valid symbolic name. */
  static Optional<String> symbolicName(Path file) throws IOException {
    try (JarFile jar = new JarFile(file.toFile(), false)) {
      return Optional.ofNullable(jar.getManifest())
          .map(manifest -> manifest.getMainAttributes().getValue("Bundle-SymbolicName"))
          .map(header -> header.split(";", 2)[0].strip())
          .filter(SYMBOLIC_NAME.asMatchPredicate());
    }
  }
}
