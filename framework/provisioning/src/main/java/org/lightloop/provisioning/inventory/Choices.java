package org.lightloop.provisioning.inventory;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;

/** How a home differs from the installation, in which every feature is on. Immutable. */
public record Choices(
    Set<String> removedFeatures, Set<String> removedBundles, Map<String, OwnJar> ownJars) {
  private static final String VERSION = "1";
  private static final Pattern OWN = Pattern.compile("([0-9a-f]{64}) (.+)", Pattern.DOTALL);
  private static final String REMOVED = "removed";

  public Choices {
    removedFeatures = Set.copyOf(removedFeatures);
    removedBundles = Set.copyOf(removedBundles);
    ownJars = Map.copyOf(ownJars);
  }

  public Choices withOwn(OwnJar jar) {
    Map<String, OwnJar> jars = new HashMap<>(ownJars);
    jars.put(jar.name(), jar);
    return new Choices(removedFeatures, without(removedBundles, jar.name()), jars);
  }

  /** Leaves it to the features whether this bundle runs. */
  public Choices forgetting(String bundle) {
    Map<String, OwnJar> jars = new HashMap<>(ownJars);
    jars.remove(bundle);
    return new Choices(removedFeatures, without(removedBundles, bundle), jars);
  }

  public Choices withoutBundle(String bundle) {
    return new Choices(removedFeatures, with(removedBundles, bundle), forgetting(bundle).ownJars);
  }

  /** Also brings back those of its bundles that were removed one by one. */
  public Choices withFeature(Feature feature) {
    Set<String> removed = new HashSet<>(removedBundles);
    feature.bundleNames().forEach(removed::remove);
    return new Choices(without(removedFeatures, feature.name()), removed, ownJars);
  }

  public Choices withoutFeature(Feature feature) {
    return new Choices(with(removedFeatures, feature.name()), removedBundles, ownJars);
  }

  static Choices read(Path file) throws IOException {
    if (!Files.exists(file)) {
      return new Choices(Set.of(), Set.of(), Map.of());
    }
    Properties lines = new Properties();
    try (Reader reader = Files.newBufferedReader(file)) {
      lines.load(reader);
    } catch (CharacterCodingException | IllegalArgumentException e) {
      throw damaged(file);
    }
    Object version = lines.remove("version");
    if (version == null) {
      throw damaged(file);
    }
    if (!version.equals(VERSION)) {
      throw new BadInputException(
          "%s has format version %s, and this Lightloop reads version %s; use a newer Lightloop"
              .formatted(file, version, VERSION));
    }
    return parse(lines, file);
  }

  private static Choices parse(Properties lines, Path file) {
    Set<String> features = new HashSet<>();
    Set<String> bundles = new HashSet<>();
    Map<String, OwnJar> jars = new HashMap<>();
    for (String key : lines.stringPropertyNames()) {
      String name = key.substring(key.indexOf('.') + 1);
      String value = lines.getProperty(key, "");
      Matcher own = OWN.matcher(value);
      if (key.startsWith("feature.") && value.equals(REMOVED)) {
        features.add(name);
      } else if (key.startsWith("bundle.") && value.equals(REMOVED)) {
        bundles.add(name);
      } else if (key.startsWith("bundle.") && own.matches()) {
        jars.put(name, new OwnJar(name, own.group(1), Path.of(own.group(2))));
      } else {
        throw damaged(file);
      }
    }
    return new Choices(features, bundles, jars);
  }

  /** A crash leaves either the old file or the new one. */
  void write(Path file) throws IOException {
    Properties lines = new Properties();
    lines.setProperty("version", VERSION);
    removedFeatures.forEach(name -> lines.setProperty("feature." + name, REMOVED));
    removedBundles.forEach(name -> lines.setProperty("bundle." + name, REMOVED));
    ownJars.forEach(
        (name, jar) -> lines.setProperty("bundle." + name, jar.sha256() + " " + jar.origin()));
    Path draft = file.resolveSibling(file.getFileName() + ".new");
    try (FileChannel channel =
            FileChannel.open(
                draft,
                StandardOpenOption.CREATE,
                StandardOpenOption.TRUNCATE_EXISTING,
                StandardOpenOption.WRITE);
        Writer writer = Channels.newWriter(channel, StandardCharsets.UTF_8)) {
      lines.store(writer, "Written by 'lightloop bundle' and 'lightloop feature'");
      channel.force(false);
    }
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  private static BadInputException damaged(Path file) {
    return new BadInputException(
        file + " is damaged; delete it to go back to the bundles that come with Lightloop");
  }

  private static Set<String> with(Set<String> names, String name) {
    return Stream.concat(names.stream(), Stream.of(name)).collect(Collectors.toSet());
  }

  private static Set<String> without(Set<String> names, String name) {
    return names.stream().filter(each -> !each.equals(name)).collect(Collectors.toSet());
  }
}
