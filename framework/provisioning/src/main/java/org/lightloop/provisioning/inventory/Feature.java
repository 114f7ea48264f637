package org.lightloop.provisioning.inventory;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;

/** A named set of the installation's bundles. */
public record Feature(String name, List<BundleJar> bundles) {
  /** The controller itself. */
  public static final String CORE = "core";

  /** What an agent runs in place of {@link #CORE}. */
  public static final String AGENT = "agent";

  /** The web console, which a controller that hosts a single command leaves out. */
  public static final String CONSOLE = "console";

  private static final String SUFFIX = ".feature";

  /** Reads every feature of an installation, by name. */
  public static SortedMap<String, Feature> readAll(Path installation) throws IOException {
    SortedMap<String, Feature> features = new TreeMap<>();
    try (Stream<Path> files = Files.list(installation.resolve("features"))) {
      for (Path file : files.filter(each -> each.toString().endsWith(SUFFIX)).toList()) {
        Feature feature = read(file, installation.resolve("bundles"));
        features.put(feature.name, feature);
      }
    }
    return features;
  }

  /** An agent's installation lacks {@link #CORE}. */
  public static boolean isIn(Path installation, String name) {
    return Files.exists(installation.resolve("features").resolve(name + SUFFIX));
  }

  private static Feature read(Path file, Path jars) throws IOException {
    String name = file.getFileName().toString().replace(SUFFIX, "");
    boolean framework = name.equals(CORE) || name.equals(AGENT);
    List<BundleJar> bundles = new ArrayList<>();
    for (String line : Files.readAllLines(file)) {
      if (line.isBlank() || line.startsWith("#")) {
        continue;
      }
      String[] words = line.strip().split("\\s+", 2);
      Path jar = jars.resolve(words[0] + ".jar");
      if (!Files.exists(jar)) {
        throw new BadInputException(
            "the feature '%s' needs the bundle %s, which is missing from %s"
                .formatted(name, words[0], jars));
      }
      String symbolicName =
          BundleJar.symbolicName(jar).orElseThrow(() -> new IOException(jar + " is not a bundle"));
      int level = words.length > 1 ? Integer.parseInt(words[1]) : BundleJar.PLUGIN_LEVEL;
      bundles.add(new BundleJar(symbolicName, jar, level, framework));
    }
    return new Feature(name, List.copyOf(bundles));
  }

  public List<String> bundleNames() {
    return bundles.stream().map(BundleJar::name).toList();
  }
}
