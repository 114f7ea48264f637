package org.lightloop.provisioning;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.host.SwapParticipant;
import org.lightloop.provisioning.inventory.BundleJar;
import org.osgi.framework.Bundle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One change of bundles, which happens wholly or not at all. The new bundles are installed and
 * resolved beside the old ones before any work is held, and the old ones are only stopped until the
 * change has stayed. So the pause is short, and a roll-back needs no file.
 */
final class Swap {
  private static final Logger LOG = LoggerFactory.getLogger(Swap.class);

  private final Revisions revisions;
  private final List<Bundle> outgoing;
  private final List<Bundle> incoming = new ArrayList<>();

  /** The last participant to be held is the first here. */
  private final Deque<SwapParticipant.Hold> holds = new ArrayDeque<>();

  Swap(Revisions revisions, List<Bundle> outgoing) {
    this.revisions = revisions;
    this.outgoing = outgoing;
  }

  /** Makes a change last. If it fails, the swap is rolled back. */
  @FunctionalInterface
  interface Commit {
    void run() throws IOException;
  }

  /** Returns for how long work was held. */
  Duration perform(List<BundleJar> jars, List<SwapParticipant> participants, Commit commit)
      throws IOException {
    boolean replaced = false;
    try {
      for (BundleJar jar : jars) {
        incoming.add(revisions.install(jar));
      }
      revisions.resolve(incoming, outgoing);
      long start = System.nanoTime();
      try {
        hold(participants);
        exchange(commit);
        replaced = true;
      } finally {
        boolean stayed = replaced;
        holds.forEach(hold -> regardless(() -> hold.finish(stayed)));
      }
      return Duration.ofNanos(System.nanoTime() - start);
    } finally {
      revisions.discard(replaced ? outgoing : incoming);
    }
  }

  private void hold(List<SwapParticipant> participants) {
    Set<String> names =
        Stream.concat(outgoing.stream(), incoming.stream())
            .map(Bundle::getSymbolicName)
            .collect(Collectors.toUnmodifiableSet());
    try {
      participants.stream()
          .sorted(Comparator.comparingInt(SwapParticipant::order))
          .forEachOrdered(participant -> holds.push(participant.hold(names)));
    } catch (RuntimeException e) {
      holds.forEach(hold -> regardless(hold::rebind));
      throw e;
    }
  }

  private void exchange(Commit commit) throws IOException {
    List<Bundle> running = outgoing.stream().filter(it -> it.getState() == Bundle.ACTIVE).toList();
    try {
      running.reversed().forEach(revisions::stop);
      incoming.forEach(revisions::start);
      incoming.forEach(revisions::verify);
      rebind();
      commit.run();
    } catch (IOException | RuntimeException | Error e) {
      holds.reversed().forEach(hold -> regardless(hold::letGo));
      incoming.reversed().forEach(revisions::stop);
      running.forEach(bundle -> regardless(() -> revisions.start(bundle)));
      holds.forEach(hold -> regardless(hold::rebind));
      throw e;
    }
  }

  private void rebind() {
    try {
      holds.forEach(SwapParticipant.Hold::rebind);
    } catch (LinkageError e) {
      throw new BadInputException(
          "the new code does not fit this version of Lightloop: " + Reasons.innermost(e), e);
    } catch (RuntimeException e) {
      throw new BadInputException(Objects.requireNonNullElse(e.getMessage(), e.toString()), e);
    }
  }

  /** One participant's failure must not leave the others held. */
  private static void regardless(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | Error e) {
      LOG.error("A step of a swap failed", e);
    }
  }
}
