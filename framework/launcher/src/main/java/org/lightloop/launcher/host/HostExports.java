package org.lightloop.launcher.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.framework.Constants;

/** The packages that bundles import from the host, which are never refreshed. */
final class HostExports {
  private static final Pattern ALWAYS = Pattern.compile("(slf4j-api|jspecify)\\.jar");
  private static final Pattern NUMERICS =
      Pattern.compile("(nd4j-(api|common|native|native-api)|javacpp|openblas)\\.jar");

  private HostExports() {}

  /** An {@code Export-Package} header for the shared jars in {@code libraries}. */
  static String header(Path libraries, boolean withNd4j) throws IOException {
    List<String> clauses = new ArrayList<>();
    try (Stream<Path> jars = Files.list(libraries)) {
      for (Path jar : jars.sorted().toList()) {
        String name = jar.getFileName().toString();
        if (ALWAYS.matcher(name).matches() || (withNd4j && NUMERICS.matcher(name).matches())) {
          clauses.add(exportsOf(jar));
        }
      }
    }
    return String.join(",", clauses);
  }

  private static String exportsOf(Path file) throws IOException {
    try (JarFile jar = new JarFile(file.toFile(), false)) {
      String declared = jar.getManifest().getMainAttributes().getValue(Constants.EXPORT_PACKAGE);
      if (declared != null) {
        return declared;
      }
      return jar.stream()
          .map(JarEntry::getName)
          .filter(name -> name.startsWith("org/") && name.endsWith(".class"))
          .map(name -> name.substring(0, name.lastIndexOf('/')).replace('/', '.'))
          .distinct()
          .collect(Collectors.joining(","));
    }
  }
}
