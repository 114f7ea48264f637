package org.lightloop.runtime.run;

import java.io.Closeable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Bus;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.settings.Spelling;
import org.lightloop.api.tensor.RunState;
import org.lightloop.runtime.calibration.Calibrations;
import org.lightloop.runtime.engine.Assembly;
import org.lightloop.runtime.engine.DataSet;
import org.lightloop.runtime.engine.Optics;
import org.lightloop.runtime.experiment.Experiment;
import org.lightloop.runtime.experiment.ExperimentReader;
import org.lightloop.runtime.experiment.Selection;
import org.lightloop.runtime.plugin.Plugins;
import org.lightloop.runtime.store.Documents;
import org.lightloop.runtime.store.RunFolder;
import org.lightloop.runtime.store.RunIndex;
import org.lightloop.runtime.store.RunRecord;
import org.lightloop.runtime.store.RunStatus;
import org.lightloop.runtime.store.RunStatus.Kind;
import org.lightloop.runtime.store.StorageException;
import org.slf4j.LoggerFactory;

/** A controller's runs. The unfinished ones stand in one line, in the order of their arrival. */
public final class Runs implements Run.Line {
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final Facilities facilities;
  private final RunIndex index;
  private final List<Run> line = new CopyOnWriteArrayList<>();
  private boolean closed;

  public Runs(Facilities facilities) {
    this.facilities = facilities;
    this.index = new RunIndex(facilities.home());
  }

  /** Checks everything that can be checked without a device, and only then makes the run. */
  public Map<String, Object> start(Path file, SettingTree overrides, Optional<Path> out) {
    out.ifPresent(RunFolder::requireVacant);
    Plugins plugins = facilities.plugins();
    plugins.files();
    plugins.renderer();
    List<String> notices = new ArrayList<>();
    Experiment experiment =
        new ExperimentReader(facilities.settingFiles(), facilities.benches(), plugins)
            .read(file, overrides, notices::add);
    DataSet data = DataSet.open(experiment, plugins);
    Optional<InitialParameters> initial =
        experiment.common().initial().map(path -> InitialParameters.read(plugins.files(), path));
    RunRecord record = describe(file, experiment, data, initial);
    synchronized (this) {
      RunFolder folder = RunFolder.create(out.orElse(index.defaultFolder(record.id())));
      RunFolder.requireVacant(folder.path());
      Run run =
          admit(
              folder,
              () -> {
                RunFolder.requireVacant(folder.path());
                Documents.writeText(
                    folder.experiment(), facilities.settingFiles().toYaml(experiment.tree()));
                initial.ifPresent(each -> each.write(plugins.files(), folder.initial()));
                Documents.writeJson(folder.recordFile(), record);
              },
              admitted -> admitted.piece().reuse(data));
      run.start(false);
      notices.forEach(notice -> run.journal().tell("notice", notice));
      return receipt(folder, record, experiment);
    }
  }

  private RunRecord describe(
      Path file, Experiment experiment, DataSet data, Optional<InitialParameters> initial) {
    Calibrations calibrations = facilities.calibrations();
    List<Selection> kinds = calibrations.neededBy(experiment);
    try (RunState scratch = new RunState()) {
      Assembly assembly =
          Assembly.build(
              experiment,
              facilities.plugins(),
              data,
              calibrations.forModel(experiment, _ -> Optional.empty()),
              scratch);
      initial.ifPresent(each -> each.requireFit(scratch));
      Set<String> roles = experiment.bench().section("devices").children();
      for (DeviceNeed need :
          Stream.concat(
                  Optics.needs(assembly.network()).stream(), calibrations.needs(kinds).stream())
              .toList()) {
        if (!roles.contains(need.role())) {
          throw new BadInputException(
              "the model '%s' needs a %s in the role '%s', and the bench has %s"
                  .formatted(
                      experiment.model().name(),
                      need.capability().getSimpleName(),
                      need.role(),
                      roles.isEmpty() ? "no devices" : "only " + String.join(", ", roles)));
        }
      }
      Instant now = Instant.now();
      return new RunRecord(
          "%s-%04x".formatted(STAMP.format(now), ThreadLocalRandom.current().nextInt(1 << 16)),
          file.getFileName().toString().replaceFirst("\\.ya?ml$", ""),
          now.toString(),
          experiment
              .benchName()
              .filter(_ -> !kinds.isEmpty() || !assembly.network().stages().isEmpty())
              .orElse(""),
          assembly.exposures() + calibrations.exposuresExpected(kinds, experiment.bench()),
          data.task().description(),
          assembly.outline());
    }
  }

  /**
   * Continues a run of this controller or of any other. A completed one is only announced again.
   */
  public synchronized Map<String, Object> resume(RunFolder folder) {
    RunRecord record = folder.record();
    Experiment experiment = facilities.experimentIn(folder);
    Optional<Run> present =
        line.stream()
            .filter(run -> run.record().id().equals(record.id()) || run.folder().equals(folder))
            .findFirst();
    if (present.isPresent() && !present.get().folder().equals(folder)) {
      throw new BadInputException(
          "the run %s is under way in %s".formatted(record.id(), present.get().folder().path()));
    } else if (present.isPresent() && !present.get().isOver()) {
      present.get().resume();
    } else if (Files.exists(folder.result())) {
      index.put(record.id(), folder);
      facilities.announcer().announce(record.id(), "state", stateOf(folder), Bus.Delivery.RETAINED);
    } else {
      if (!record.bench().isEmpty()) {
        facilities.benches().resolve(experiment.bench());
      }
      admit(folder, () -> {}, run -> run.piece().assembly()).start(false);
    }
    return receipt(folder, record, experiment);
  }

  /** Takes up the runs that an earlier controller of this home left unfinished. */
  public synchronized void continueUnfinished() {
    for (RunFolder folder :
        index.all().values().stream()
            .sorted(Comparator.comparing(each -> Instant.parse(each.record().created())))
            .toList()) {
      try {
        Kind kind = folder.status().status();
        if (!kind.hasEnded()) {
          admit(folder, () -> {}, _ -> {}).start(kind == Kind.PAUSED);
        }
      } catch (BadInputException | StorageException e) {
        LoggerFactory.getLogger(Runs.class)
            .warn("cannot continue {}: {}", folder.path(), e.getMessage());
      }
    }
  }

  public RunFolder folderOf(String id) {
    SortedMap<String, RunFolder> known = index.all();
    RunFolder folder = known.get(id);
    if (folder == null) {
      throw new BadInputException(
          "there is no run '"
              + id
              + "'"
              + Spelling.nearest(id, known.keySet())
                  .map(nearest -> "; the nearest is " + nearest)
                  .orElse(""));
    }
    return folder;
  }

  public Map<String, Object> pause(Optional<String> id) {
    Run run = pick(id);
    run.pause();
    return run.state();
  }

  public Map<String, Object> cancel(Optional<String> id) {
    Run run = pick(id);
    run.cancel();
    return run.state();
  }

  /** The state of every run of this home, oldest first. */
  public List<Map<String, Object>> list() {
    SortedMap<String, Map<String, Object>> states = new TreeMap<>();
    index
        .all()
        .forEach(
            (id, folder) -> {
              try {
                states.put(id, stateOf(folder));
              } catch (BadInputException e) {
                states.put(
                    id,
                    Announcer.state(
                        id, folder, "", RunStatus.of(Kind.FAILED, String.valueOf(e.getMessage()))));
              }
            });
    unfinished().forEach(state -> states.put(String.valueOf(state.get("id")), state));
    return List.copyOf(states.values());
  }

  /** The state and progress of the runs in the line. */
  public List<Map<String, Object>> unfinished() {
    return line.stream()
        .map(
            run -> {
              Map<String, Object> state = run.state();
              state.put("progress", run.journal().lastProgress());
              return state;
            })
        .toList();
  }

  /** Makes waiting runs look again, as when a plug-in has come. */
  public void wake() {
    line.forEach(Run::wake);
  }

  public void announceAll() {
    line.forEach(Run::announce);
  }

  /** Checkpoints every run and makes its bench safe. */
  public void shutDown() {
    synchronized (this) {
      closed = true;
    }
    // The last first, so that no queued run starts on a bench that has just been freed.
    List.copyOf(line).reversed().forEach(Run::shutDown);
  }

  List<Run> active() {
    return List.copyOf(line);
  }

  @Override
  public boolean isNext(Run run) {
    return line.stream()
        .filter(other -> other.bench().equals(run.bench()) && other.wantsBench())
        .findFirst()
        .equals(Optional.of(run));
  }

  @Override
  public void leave(Run run) {
    line.remove(run);
    wake();
  }

  /** Locks a folder and puts its run in the line, unless {@code fill} or {@code check} throws. */
  private Run admit(RunFolder folder, Runnable fill, Consumer<Run> check) {
    if (closed) {
      throw new IllegalStateException("the controller is stopping");
    }
    Closeable lock = folder.lock();
    Run run = null;
    try {
      fill.run();
      run = new Run(facilities, this, folder, lock);
      check.accept(run);
      index.put(run.record().id(), folder);
      line.add(run);
      return run;
    } catch (RuntimeException | Error e) {
      if (run != null) {
        run.piece().release();
      }
      StorageException.guard(folder.path(), lock::close);
      throw e;
    }
  }

  /** Without an id, the only unfinished run, or else the only one that is under way. */
  private Run pick(Optional<String> id) {
    List<Run> runs = active();
    if (id.isPresent()) {
      return runs.stream()
          .filter(run -> run.record().id().equals(id.get()))
          .findFirst()
          .orElseThrow(
              () ->
                  new BadInputException(
                      "the run %s is not under way here; it is %s"
                          .formatted(id.get(), folderOf(id.get()).status().status().label())));
    }
    List<Run> meant =
        runs.size() == 1 ? runs : runs.stream().filter(run -> run.kind() != Kind.QUEUED).toList();
    if (meant.size() != 1) {
      throw new BadInputException(
          runs.isEmpty()
              ? "no run is under way"
              : "say which run: "
                  + runs.stream().map(run -> run.record().id()).collect(Collectors.joining(", ")));
    }
    return meant.getFirst();
  }

  /** The state of a run that this controller is not running. */
  Map<String, Object> stateOf(RunFolder folder) {
    RunStatus status = folder.status();
    if (status.status() == Kind.RUNNING || status.status() == Kind.QUEUED) {
      status = RunStatus.of(Kind.SUSPENDED, "this controller is not running it; resume it");
    }
    return Announcer.state(folder.record(), folder, status);
  }

  private static Map<String, Object> receipt(
      RunFolder folder, RunRecord record, Experiment experiment) {
    return Map.of(
        "id",
        record.id(),
        "folder",
        folder.path().toString(),
        "exposures",
        record.exposures(),
        "simulated",
        !record.bench().isEmpty() && experiment.hasSimulatedTable());
  }
}
