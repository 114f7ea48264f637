package org.lightloop.sweep;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.mqtt.protocol.Secrets;
import org.lightloop.sweep.SweepFolder.Journal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A controller's sweeps, each on a thread of its own. The home lists those that have not ended. */
final class Sweeps {
  private static final Logger LOG = LoggerFactory.getLogger(Sweeps.class);
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final Path home;
  private final Sweep.Facilities facilities;
  private final Map<Path, Active> active = new ConcurrentHashMap<>();

  private record Active(Sweep sweep, Thread thread) {}

  Sweeps(Path home, Sweep.Facilities facilities) {
    this.home = home;
    this.facilities = facilities;
  }

  /** Starts a sweep file, or continues it if {@code out} holds the very same sweep. */
  synchronized Map<String, Object> start(Path file, SettingTree overrides, Optional<Path> out) {
    Plan plan = Plan.read(file, overrides, facilities.files());
    String id = STAMP.format(Instant.now()) + "-" + Secrets.generate().substring(0, 4);
    SweepFolder folder = new SweepFolder(out.orElse(home.resolve("sweeps").resolve(id)));
    if (folder.holdsSweep()
        && (folder.holdsOtherFiles() || active.containsKey(real(folder).path()))) {
      if (!texts(folder.journal().plan()).equals(texts(plan))) {
        throw new BadInputException(
            folder.path()
                + " holds a different sweep; continue it with 'lightloop sweep FOLDER', or choose"
                + " another folder");
      }
      return resume(folder);
    } else if (folder.holdsOtherFiles()) {
      throw new BadInputException(folder.path() + " is not an empty folder; a sweep needs its own");
    }
    Journal fresh =
        new Journal(id, plan, Sweep.digestOfExperiment(plan, facilities.files()), 0, List.of());
    return launch(folder, () -> fresh);
  }

  synchronized Map<String, Object> resume(SweepFolder folder) {
    if (!folder.holdsSweep()) {
      throw new BadInputException(folder.path() + " is not a sweep's folder: it has no sweep.json");
    }
    Active present = active.get(real(folder).path());
    return present != null ? present.sweep().state() : launch(folder, folder::journal);
  }

  /**
   * Takes up sweeps that have not ended.
   *
   * @param all false takes only this process's own, as after an update of this bundle
   */
  void continueUnfinished(boolean all) {
    if (!Files.isDirectory(index())) {
      return;
    }
    try (Stream<Path> links = Files.list(index())) {
      for (Path link : links.filter(file -> file.toString().endsWith(".json")).sorted().toList()) {
        try {
          Fields fields = SweepFolder.read(link);
          if (all || fields.number("pid") == ProcessHandle.current().pid()) {
            resume(new SweepFolder(Path.of(fields.text("folder"))));
          }
        } catch (RuntimeException e) {
          LOG.warn("Cannot continue the sweep of {}: {}", link, e.getMessage());
        }
      }
    } catch (IOException e) {
      LOG.warn("Cannot list the unfinished sweeps: {}", e.toString());
    }
  }

  /** The states of those under way, without their trials. */
  List<Map<String, Object>> underWay() {
    return active.values().stream()
        .<Map<String, Object>>map(
            each -> {
              Map<String, Object> state = new LinkedHashMap<>(each.sweep().state());
              state.keySet().retainAll(Set.of("id", "folder", "trial", "planned", "run"));
              return state;
            })
        .toList();
  }

  void awaitAll(Duration limit) throws InterruptedException {
    for (Active each : active.values()) {
      each.thread().join(limit);
    }
  }

  private Map<String, Object> launch(SweepFolder named, Supplier<Journal> journal) {
    FileChannel lock = named.lock();
    try {
      SweepFolder folder = real(named);
      Sweep sweep = new Sweep(folder, journal.get(), facilities);
      Map<String, Object> first = sweep.state();
      Path link = index().resolve(first.get("id") + ".json");
      SweepFolder.writeJson(
          link, Map.of("folder", folder.path(), "pid", ProcessHandle.current().pid()));
      Thread thread =
          Thread.ofPlatform()
              .name("lightloop-sweep-" + first.get("id"))
              .daemon()
              .unstarted(() -> finish(folder, sweep.run(), link, lock));
      active.put(folder.path(), new Active(sweep, thread));
      thread.start();
      return first;
    } catch (RuntimeException e) {
      release(lock, Optional.empty());
      throw e;
    }
  }

  private synchronized void finish(
      SweepFolder folder, Map<String, Object> last, Path link, FileChannel lock) {
    release(lock, Optional.of(link).filter(_ -> !"running".equals(last.get("status"))));
    active.remove(folder.path());
    facilities.announcer().accept(last);
  }

  private static void release(FileChannel lock, Optional<Path> link) {
    try (lock) {
      if (link.isPresent()) {
        Files.deleteIfExists(link.get());
      }
    } catch (IOException e) {
      LOG.warn("A sweep did not end cleanly: {}", e.toString());
    }
  }

  private Path index() {
    return home.resolve("sweep-index");
  }

  private static SweepFolder real(SweepFolder folder) {
    try {
      return new SweepFolder(folder.path().toRealPath());
    } catch (IOException e) {
      throw new BadInputException("cannot read " + folder.path() + ": " + e, e);
    }
  }

  private static List<String> texts(Plan plan) {
    return plan.tree().values().entrySet().stream()
        .map(entry -> entry.getKey() + "=" + entry.getValue().text())
        .toList();
  }
}
