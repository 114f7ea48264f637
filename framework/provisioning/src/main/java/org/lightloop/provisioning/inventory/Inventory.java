package org.lightloop.provisioning.inventory;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The one record of which bundles a home runs. The framework's own cache is thrown away at each
 * start, so a rebuilt installation is never stale and a swap that was cut short never counts.
 */
public final class Inventory {
  private static final String DEVICE_PREFIX = "org.lightloop.device.";

  private final SortedMap<String, Feature> features;
  private final Path choicesFile;
  private final JarStore store;
  private final boolean agent;
  private final boolean serving;

  /**
   * The {@code mode} is the host's. For an agent, only the device bundles of each feature count.
   */
  public Inventory(Path installation, Path home, String mode) throws IOException {
    Path folder = CodeFolder.create(home.resolve("bundles"));
    this.features = Feature.readAll(installation);
    this.choicesFile = folder.resolve("installed.properties");
    this.store = new JarStore(folder);
    this.agent = mode.equals("agent");
    this.serving = mode.equals("serve");
    features.remove(agent ? Feature.CORE : Feature.AGENT);
  }

  public Collection<Feature> features() {
    return features.values();
  }

  /** Whether this host loads the feature, if it is installed. */
  public boolean loads(Feature feature) {
    return serving || !feature.name().equals(Feature.CONSOLE);
  }

  /** The home's own copy of a staged jar. */
  public Path copyOf(OwnJar jar) {
    return store.file(jar);
  }

  public Choices choices() throws IOException {
    return Choices.read(choicesFile);
  }

  public void save(Choices choices) throws IOException {
    choices.write(choicesFile);
  }

  /** Checks a jar and copies it into the home, where it stays only if saved choices name it. */
  public OwnJar stage(Path jar) throws IOException {
    return store.add(jar);
  }

  public void discardUnusedJars() throws IOException {
    store.keepOnly(choices().ownJars().values());
  }

  /** The installation's own bundle of this name, whether or not it runs. */
  public Optional<BundleJar> shipped(String name) {
    return features().stream()
        .flatMap(feature -> feature.bundles().stream())
        .filter(jar -> jar.name().equals(name))
        .findFirst();
  }

  /** Choices under which this jar runs. */
  public Choices using(OwnJar jar, Choices choices) {
    Choices unpinned = choices.forgetting(jar.name());
    return resolve(jar).equals(plan(unpinned).get(jar.name())) ? unpinned : choices.withOwn(jar);
  }

  /** A jar from the installation is read there, and so follows rebuilds. */
  private BundleJar resolve(OwnJar jar) {
    return shipped(jar.name())
        .filter(shipped -> shipped.file().equals(jar.origin()))
        .orElseGet(() -> BundleJar.plugin(jar.name(), store.file(jar)));
  }

  /** The bundles that run under these choices, by name. */
  public Map<String, BundleJar> plan(Choices choices) {
    Map<String, BundleJar> plan = new LinkedHashMap<>();
    features().stream()
        .filter(feature -> !choices.removedFeatures().contains(feature.name()))
        .flatMap(feature -> feature.bundles().stream())
        .filter(jar -> jar.framework() || isWanted(jar, choices))
        .forEach(jar -> plan.putIfAbsent(jar.name(), jar));
    new TreeMap<>(choices.ownJars()).forEach((name, jar) -> plan.put(name, resolve(jar)));
    features().stream()
        .filter(feature -> !loads(feature))
        .forEach(feature -> feature.bundleNames().forEach(plan::remove));
    return plan;
  }

  private boolean isWanted(BundleJar jar, Choices choices) {
    return !choices.removedBundles().contains(jar.name())
        && (!agent || jar.name().startsWith(DEVICE_PREFIX));
  }
}
