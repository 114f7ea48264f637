package org.lightloop.runtime.command;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.lightloop.api.BadInputException;
import org.lightloop.api.application.Application;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Score;
import org.lightloop.api.application.Split;
import org.lightloop.api.application.Task;
import org.lightloop.api.application.TaskDescription;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.device.Identity;
import org.lightloop.api.model.Network;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.runtime.calibration.Calibrations;
import org.lightloop.runtime.calibration.StoredCalibration;
import org.lightloop.runtime.calibration.UnitChange;
import org.lightloop.runtime.engine.Assembly;
import org.lightloop.runtime.engine.DataSet;
import org.lightloop.runtime.engine.Findings;
import org.lightloop.runtime.engine.Leg;
import org.lightloop.runtime.engine.Meter;
import org.lightloop.runtime.engine.Optics;
import org.lightloop.runtime.engine.Scorer;
import org.lightloop.runtime.engine.Variant;
import org.lightloop.runtime.engine.Witness;
import org.lightloop.runtime.experiment.DriftSettings;
import org.lightloop.runtime.experiment.Experiment;
import org.lightloop.runtime.plugin.Plugins;
import org.lightloop.runtime.run.Facilities;
import org.lightloop.runtime.store.Documents;
import org.lightloop.runtime.store.RunFolder;
import org.lightloop.runtime.store.StateArrays;
import org.lightloop.runtime.store.StorageException;

/** A completed run, put to work on test cases or on new ones. It changes nothing in the folder. */
final class TrainedRun {
  private final Facilities facilities;
  private final Plugins plugins;
  private final RunFolder folder;
  private final Experiment experiment;
  private final TaskDescription trained;
  private final Map<Variant, Map<String, Long>> marks;
  private boolean usedBench;

  /** The {@code overrides} are model settings, such as which layers run on the bench. */
  TrainedRun(Facilities facilities, Path path, SettingTree overrides) {
    var others = overrides.without("model").values().keySet();
    if (!others.isEmpty()) {
      throw new BadInputException("a trained run takes only 'model' settings, not " + others);
    }
    this.facilities = facilities;
    plugins = facilities.plugins();
    folder = RunFolder.existing(path);
    if (!Files.exists(folder.result())) {
      throw new BadInputException("the run in " + path + " has not completed; resume it first");
    }
    experiment = Experiment.of(facilities.experimentIn(folder).tree().with(overrides));
    trained = folder.record().task();
    marks =
        new TreeMap<>(
            Documents.readJson(folder.marksFile(), RunFolder.ScoringMarks.class).counters());
  }

  /** Scores every variant again, with the measurement ids and the clock that the run used. */
  Map<String, Map<String, Double>> evaluate(Optional<Path> data) {
    Task task = testCases(data);
    Map<Variant, Score> scores = new TreeMap<>();
    for (Variant variant : marks.keySet()) {
      scores.put(
          variant, task.score(DataSet.testCases(task), summarise(variant, task, whole -> whole)));
    }
    return Findings.byLabel(scores);
  }

  /** The bench answers, unless {@code on} asks for the pre-trained twin. */
  Map<String, Object> predict(List<Path> inputs, Path out, Optional<String> on) {
    if (inputs.isEmpty()) {
      throw new BadInputException("predict needs at least one input");
    }
    requireHarmless(out, inputs);
    Task task = cases(inputs, false);
    return answer(
        task, whole -> whole, on, out, (summaries, _) -> task.writePredictions(summaries, out));
  }

  /** Writes the latent vectors of the run's own data, for applications on a frozen encoder. */
  Map<String, Object> encode(Path out, Optional<String> on) {
    if (!out.toString().endsWith(".npz")) {
      throw new BadInputException(
          out + ": encode writes several arrays, so the name must end in .npz");
    }
    requireHarmless(out, experiment.common().data().path().stream().toList());
    Encoding encoding = new Encoding(DataSet.open(experiment, plugins).task());
    return answer(
        encoding,
        Encoding.UpToLatent::new,
        on,
        out,
        (latents, simulated) -> plugins.files().write(out, encoding.arrays(latents, simulated)));
  }

  /** {@code write} is given the summaries, and whether they come from anything but real optics. */
  private Map<String, Object> answer(
      Task task,
      UnaryOperator<Network> part,
      Optional<String> on,
      Path out,
      BiConsumer<List<float[]>, Boolean> write) {
    if (on.isPresent() && !List.of("twin", "bench").contains(on.get())) {
      throw new BadInputException("'on' must be twin or bench, not '" + on.get() + "'");
    }
    Variant variant = on.equals(Optional.of("twin")) ? Variant.IDEAL : latest();
    Map<String, Object> reply = new LinkedHashMap<>();
    List<float[]> summaries;
    try {
      summaries = summarise(variant, task, part);
    } catch (BorrowedBench.Unavailable e) {
      throw new BorrowedBench.Unavailable(e.getMessage() + "; --on twin answers without the bench");
    }
    List<float[]> answers = summaries;
    boolean simulated =
        variant != Variant.IDEAL
            && folder.units().identities().values().stream().anyMatch(Identity::simulated);
    boolean computed = simulated || variant == Variant.IDEAL;
    StorageException.guard(out, () -> write.accept(answers, computed));
    reply.put("out", out.toString());
    reply.put("cases", answers.size());
    reply.put("answered_by", variant == Variant.IDEAL ? "twin" : usedBench ? "bench" : "lookup");
    reply.put("simulated", simulated);
    return reply;
  }

  void requireHarmless(Path out, List<Path> inputs) {
    List<Path> precious = new ArrayList<>(inputs);
    precious.addAll(
        List.of(
            folder.parameters(),
            folder.pretrained(),
            folder.deployed(),
            folder.result(),
            folder.recordFile()));
    StorageException.guard(
        out,
        () -> {
          for (Path file : precious) {
            if (Files.exists(out) && Files.exists(file) && Files.isSameFile(out, file)) {
              throw new BadInputException("the predictions would overwrite " + file);
            }
          }
        });
  }

  private Task cases(List<Path> paths, boolean labelled) {
    Task task =
        cases(
            plugins.application(experiment.application().name()),
            new ApplicationContext(
                paths,
                experiment.common().data().path().stream().toList(),
                plugins.files(),
                experiment.seed()),
            labelled);
    if (task.size(Split.TEST) == 0) {
      throw new BadInputException("there are no cases in " + paths.getFirst());
    }
    return task;
  }

  private <S extends Record> Task cases(
      Application<S> application, ApplicationContext context, boolean labelled) {
    return application.openCases(
        experiment.application().settingsFor(application), context, trained, labelled);
  }

  RunFolder folder() {
    return folder;
  }

  Experiment experiment() {
    return experiment;
  }

  /** The run's test cases, or every case in {@code data}. */
  Task testCases(Optional<Path> data) {
    return data.map(path -> cases(List.of(path), true))
        .orElseGet(() -> DataSet.open(experiment, plugins).task());
  }

  /** The last variant that the run scored. */
  Variant latest() {
    return Collections.max(marks.keySet());
  }

  /** Builds a variant's network on an empty state, with the ids and clock of its scoring. */
  Network restore(Variant variant, RunState state) {
    marks.getOrDefault(variant, Map.of()).forEach(state::setCounter);
    return network(
        variant == Variant.IDEAL || variant == Variant.DIRECT
            ? folder.pretrained()
            : folder.parameters(),
        state);
  }

  /** Borrows the run's bench, if it has the devices that the run was trained on. */
  <T> T onBench(Network network, Function<Meter, T> work) {
    return BorrowedBench.use(
        facilities.benches(),
        experiment.bench(),
        lease -> {
          String change =
              UnitChange.describe(
                  folder.units().identities(), lease.require(Optics.needs(network)));
          if (!change.isEmpty()) {
            throw new BorrowedBench.Unavailable("the run was trained on other devices: " + change);
          }
          return work.apply(new Meter(lease, Witness.NONE));
        });
  }

  private List<float[]> summarise(Variant variant, Task task, UnaryOperator<Network> part) {
    try (RunState state = new RunState()) {
      Network network = part.apply(restore(variant, state));
      Scorer scorer =
          new Scorer(
              Leg.Scoring.of(variant, DataSet.testCases(task), network, experiment),
              task,
              network,
              experiment.seed(),
              state);
      DriftSettings drift = experiment.common().drift();
      if (scorer.leg().exposuresPerSample() == 0) {
        return scorer.runWhole(Optional.empty(), drift);
      }
      usedBench = true;
      return onBench(
          network,
          meter -> scorer.runWhole(Optional.of(new Optics(meter, network, drift, state)), drift));
    }
  }

  private Network network(Path file, RunState state) {
    RunState parameters = Assembly.parameters(state);
    Map<String, DataArray> saved = plugins.files().readAll(file);
    saved.forEach((name, array) -> StateArrays.put(parameters, name, array));
    for (String kind : Calibrations.asked(plugins.model(experiment.model().name()), experiment)) {
      if (StoredCalibration.at(folder.calibration(kind)).isEmpty()) {
        throw new BadInputException(folder.calibration(kind) + " is missing");
      }
    }
    Map<String, Calibration> calibrations =
        facilities
            .calibrations()
            .forModel(experiment, kind -> StoredCalibration.at(folder.calibration(kind)));
    Network network =
        Assembly.network(
            plugins.model(experiment.model().name()), experiment, trained, calibrations, state);
    for (Parameter parameter : network.parameters()) {
      if (!saved.containsKey(parameter.name().substring(parameter.name().indexOf('/') + 1))) {
        throw new BadInputException(file + " lacks the parameter '" + parameter.name() + "'");
      }
    }
    return network;
  }
}
