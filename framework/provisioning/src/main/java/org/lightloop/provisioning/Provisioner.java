package org.lightloop.provisioning;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.host.SwapParticipant;
import org.lightloop.api.settings.Spelling;
import org.lightloop.provisioning.inventory.BundleJar;
import org.lightloop.provisioning.inventory.Choices;
import org.lightloop.provisioning.inventory.Feature;
import org.lightloop.provisioning.inventory.Inventory;
import org.lightloop.provisioning.inventory.OwnJar;
import org.osgi.framework.Bundle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides what each request changes, and carries the changes out one at a time. */
final class Provisioner {
  private static final Logger LOG = LoggerFactory.getLogger(Provisioner.class);

  private final Inventory inventory;
  private final Revisions revisions;
  private final List<SwapParticipant> participants;
  private final BiConsumer<String, String> announcer;
  private boolean closed;

  /**
   * The list of {@code participants} is live. The {@code announcer} gets an event's type and
   * message.
   */
  Provisioner(
      Inventory inventory,
      Revisions revisions,
      List<SwapParticipant> participants,
      BiConsumer<String, String> announcer) {
    this.announcer = announcer;
    this.inventory = inventory;
    this.revisions = revisions;
    this.participants = participants;
  }

  /** What a swap did, as the reply to its command. */
  record Outcome(
      List<String> installed, List<String> updated, List<String> removed, Duration pause) {
    String sentence() {
      List<String> parts = new ArrayList<>();
      installed.forEach(name -> parts.add("installed " + name));
      updated.forEach(name -> parts.add("updated " + name));
      removed.forEach(name -> parts.add("removed " + name));
      return String.join(", ", parts) + "; work was held for " + pause.toMillis() + " ms";
    }

    Map<String, Object> toReply() {
      return new TreeMap<>(
          Map.of(
              "installed", installed,
              "updated", updated,
              "removed", removed,
              "pause_ms", pause.toNanos() / 10_000 / 100.0));
    }
  }

  /** The wanted choices, and the bundles to load again even if those leave them as they are. */
  private record Change(Choices choices, Set<String> reloaded) {}

  @FunctionalInterface
  private interface Decision {
    Change make(Choices current) throws IOException;
  }

  /** Waits for a swap in progress, so that no bundle shows twice. */
  synchronized List<Bundle> bundles() {
    return revisions.all().stream().sorted(Comparator.comparing(Bundle::getSymbolicName)).toList();
  }

  Collection<Feature> features() {
    return inventory.features();
  }

  boolean loads(Feature feature) {
    return inventory.loads(feature);
  }

  Set<String> removedFeatures() {
    try {
      return inventory.choices().removedFeatures();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Set<String> bundleNames() {
    return bundles().stream().map(Bundle::getSymbolicName).collect(Collectors.toSet());
  }

  /** Installs a jar, or replaces the bundle of its name. A reload will read {@code origin}. */
  Outcome install(Path jar, Path origin) {
    return apply(
        current -> {
          OwnJar staged = inventory.stage(jar);
          return using(new OwnJar(staged.name(), staged.sha256(), origin), current);
        });
  }

  /** Installs a jar that will not stay where it is. A reload will read the home's copy. */
  Outcome adopt(Path jar) {
    return apply(
        current -> {
          OwnJar staged = inventory.stage(jar);
          return using(
              new OwnJar(staged.name(), staged.sha256(), inventory.copyOf(staged)), current);
        });
  }

  /** Installs a bundle that comes with Lightloop, in place of any of the user's with its name. */
  Outcome restore(String name) {
    return apply(
        current -> {
          List<String> known =
              features().stream().flatMap(it -> it.bundleNames().stream()).toList();
          BundleJar shipped =
              inventory
                  .shipped(name)
                  .orElseThrow(() -> unknown("jar or built-in bundle", name, known));
          return using(inventory.stage(shipped.file()), current);
        });
  }

  Outcome update(Path jar) {
    return apply(
        current -> {
          OwnJar staged = inventory.stage(jar);
          if (!bundleNames().contains(staged.name())) {
            throw new BadInputException(
                "%s holds %s, which is not installed; use 'bundle install'"
                    .formatted(jar, staged.name()));
          }
          return using(staged, current);
        });
  }

  /** Loads a bundle again from where it came. */
  Outcome reload(String name) {
    return apply(
        current -> {
          requireKnown(name, current);
          OwnJar own = current.ownJars().get(name);
          Path origin = own != null ? own.origin() : inventory.shipped(name).orElseThrow().file();
          OwnJar staged = inventory.stage(origin);
          if (!staged.name().equals(name)) {
            throw new BadInputException(
                "%s came from %s, which now holds %s".formatted(name, origin, staged.name()));
          }
          return using(staged, current);
        });
  }

  Outcome remove(String name) {
    return apply(
        current -> {
          requireKnown(name, current);
          boolean shipped = inventory.shipped(name).isPresent();
          return new Change(
              shipped ? current.withoutBundle(name) : current.forgetting(name), Set.of(name));
        });
  }

  Outcome installFeature(String name) {
    return apply(current -> new Change(current.withFeature(feature(name)), Set.of()));
  }

  /** A bundle that another feature has stays. The user's own version of any other goes too. */
  Outcome removeFeature(String name) {
    return apply(
        current -> {
          Feature feature = feature(name);
          Choices wanted = current.withoutFeature(feature);
          for (String bundle : feature.bundleNames()) {
            if (!inventory.plan(wanted.forgetting(bundle)).containsKey(bundle)) {
              wanted = wanted.forgetting(bundle);
            }
          }
          return new Change(wanted, Set.of());
        });
  }

  /** Waits for a swap in progress, and refuses later ones. */
  synchronized void close() {
    closed = true;
  }

  private Change using(OwnJar jar, Choices current) {
    return new Change(inventory.using(jar, current), Set.of(jar.name()));
  }

  private synchronized Outcome apply(Decision decision) {
    if (closed) {
      throw new IllegalStateException("the controller is stopping");
    }
    try {
      try {
        Choices current = inventory.choices();
        return swap(current, decision.make(current));
      } finally {
        inventory.discardUnusedJars();
      }
    } catch (IOException e) {
      throw new UncheckedIOException("the bundles could not be changed: " + e, e);
    }
  }

  private Outcome swap(Choices current, Change change) throws IOException {
    Map<String, BundleJar> before = inventory.plan(current);
    Map<String, BundleJar> after = inventory.plan(change.choices());
    SortedSet<String> names = new TreeSet<>(change.reloaded());
    Stream.concat(before.keySet().stream(), after.keySet().stream())
        .filter(name -> !Objects.equals(before.get(name), after.get(name)))
        .forEach(names::add);
    List<Bundle> outgoing = revisions.withDependents(names);
    List<String> leaving = outgoing.stream().map(Bundle::getSymbolicName).toList();
    requireReplaceable(names);
    requireReplaceable(leaving);
    List<String> users = leaving.stream().filter(after::containsKey).toList();
    if (Collections.disjoint(names, after.keySet()) && !users.isEmpty()) {
      throw new BadInputException(
          "that would take away packages that these bundles use, so remove them first: "
              + String.join(", ", users));
    }
    names.addAll(leaving);
    List<BundleJar> incoming =
        after.values().stream().filter(it -> names.contains(it.name())).toList();
    Duration pause;
    try {
      pause =
          new Swap(revisions, outgoing)
              .perform(
                  incoming,
                  names.isEmpty() ? List.of() : participants,
                  () -> save(current, change.choices()));
    } catch (BadInputException e) {
      LOG.warn("Refused to change {}: {}", names, e.getMessage(), e);
      String reason = String.valueOf(e.getMessage()).replaceFirst("\\.$", "");
      announcer.accept("swap-refused", reason);
      throw new BadInputException(reason + ". The installed bundles are as they were.", e);
    }
    Outcome outcome =
        new Outcome(
            names.stream().filter(it -> after.containsKey(it) && !leaving.contains(it)).toList(),
            names.stream().filter(it -> after.containsKey(it) && leaving.contains(it)).toList(),
            names.stream().filter(it -> !after.containsKey(it)).toList(),
            pause);
    LOG.info("Changed bundles: {}", outcome.toReply());
    if (!names.isEmpty()) {
      announcer.accept("swap", outcome.sentence());
    }
    return outcome;
  }

  private void save(Choices current, Choices wanted) throws IOException {
    if (!wanted.equals(current)) {
      inventory.save(wanted);
    }
  }

  private void requireReplaceable(Collection<String> names) {
    for (String name : names) {
      if (inventory.shipped(name).filter(BundleJar::framework).isPresent()) {
        throw new BadInputException(
            name
                + " is part of the controller itself, so it cannot be swapped or removed. To use a"
                + " new build of it, stop the controller and start it again; runs continue from"
                + " their checkpoints");
      }
    }
  }

  private void requireKnown(String name, Choices current) {
    Set<String> installed = inventory.plan(current).keySet();
    if (!installed.contains(name)) {
      throw unknown("installed bundle", name, installed);
    }
  }

  private Feature feature(String name) {
    return features().stream()
        .filter(feature -> feature.name().equals(name))
        .findFirst()
        .orElseThrow(
            () -> unknown("feature", name, features().stream().map(Feature::name).toList()));
  }

  private static BadInputException unknown(String kind, String name, Collection<String> known) {
    return new BadInputException(
        "there is no %s named '%s'%s"
            .formatted(
                kind,
                name,
                Spelling.nearest(name, known)
                    .map(it -> "; did you mean '" + it + "'?")
                    .orElse("")));
  }
}
