package org.lightloop.runtime.engine;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Seeds;
import org.lightloop.api.application.Application;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Split;
import org.lightloop.api.application.Task;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.EventRecording;
import org.lightloop.api.tensor.ArrayPool;
import org.lightloop.api.tensor.Tape;
import org.lightloop.runtime.experiment.Experiment;
import org.lightloop.runtime.plugin.Plugins;

/**
 * An open task, with its training cases split in two.
 *
 * @param training the cases that may be trained on; strategies count them from 0
 * @param digest changes when the numbers in the files that the application opened change
 * @param simulated whether they are generated, or latent vectors from a simulated bench or a twin
 */
public record DataSet(
    Application<?> application,
    Task task,
    int[] training,
    Batch validation,
    long digest,
    boolean simulated) {
  /** The array by which a file of latent vectors says that no real bench measured them. */
  public static final String SIMULATED_KEY = "lightloop_simulated";

  public static DataSet open(Experiment experiment, Plugins plugins) {
    Application<?> application = plugins.application(experiment.application().name());
    List<Path> paths = experiment.common().data().path().stream().toList();
    WatchedFiles files = new WatchedFiles(plugins);
    Task task =
        open(application, experiment, new ApplicationContext(paths, files, experiment.seed()));
    int size = task.size(Split.TRAIN);
    double asked = experiment.common().data().validation();
    double share = asked > 0 ? asked : task.validation().share();
    Set<Integer> heldGroups = heldGroups(task, share, experiment.seed());
    IntPredicate isHeld = index -> heldGroups.contains(task.group(index));
    int[] validation = IntStream.range(0, size).filter(isHeld).toArray();
    int held = validation.length;
    if (size <= held || task.size(Split.TEST) == 0) {
      throw new BadInputException(
          "a run needs training and test cases; the data has %d for training, of which data.validation holds out %d, and %d for testing"
              .formatted(size, held, task.size(Split.TEST)));
    }
    return new DataSet(
        application,
        task,
        IntStream.range(0, size).filter(isHeld.negate()).toArray(),
        new Batch(Split.TRAIN, validation),
        files.digest(),
        files.simulated || task.isSimulated());
  }

  private static Set<Integer> heldGroups(Task task, double share, long seed) {
    int[] groups = IntStream.range(0, task.size(Split.TRAIN)).map(task::group).distinct().toArray();
    return Arrays.stream(CaseOrder.permutation(groups.length, Seeds.stream(seed, "validation")))
        .limit(share > 0 ? Math.max(1, Math.round(share * groups.length)) : 0)
        .mapToObj(at -> groups[at])
        .collect(Collectors.toSet());
  }

  private static <S extends Record> Task open(
      Application<S> application, Experiment experiment, ApplicationContext context) {
    return application.open(experiment.application().settingsFor(application), context);
  }

  /** The inputs of the cases that may be trained on. */
  List<float[]> trainingInputs() {
    List<float[]> inputs = new ArrayList<>();
    try (ArrayPool pool = new ArrayPool()) {
      for (int index : training) {
        try (Tape tape = new Tape(pool, Seeds.stream(0, "unaugmented"), List.of())) {
          Batch one = new Batch(Split.TRAIN, new int[] {index});
          inputs.add(task.inputs(one, tape, false).floats().toArray());
        }
      }
    }
    return inputs;
  }

  public static Batch testCases(Task task) {
    return new Batch(Split.TEST, IntStream.range(0, task.size(Split.TEST)).toArray());
  }

  /** Digests what is read until {@link #digest} is called. Holds no format bundle's objects. */
  private static final class WatchedFiles implements DataFiles {
    private final Plugins plugins;
    private final Set<Long> checksums = ConcurrentHashMap.newKeySet();
    private volatile boolean watching = true;
    private volatile boolean simulated;

    WatchedFiles(Plugins plugins) {
      this.plugins = plugins;
    }

    long digest() {
      watching = false;
      return checksums.stream().mapToLong(Long::longValue).sum();
    }

    @Override
    public Map<String, DataArray> readAll(Path file) {
      Map<String, DataArray> arrays = plugins.files().readAll(file);
      arrays.values().forEach(this::watch);
      simulated |= arrays.containsKey(SIMULATED_KEY);
      return arrays;
    }

    @Override
    public DataArray read(Path file) {
      return watch(plugins.files().read(file));
    }

    @Override
    public DataArray readFirst(Path file, int rows) {
      return watch(plugins.files().readFirst(file, rows));
    }

    @Override
    public Optional<EventRecording> openEvents(Path file) {
      Optional<EventRecording> recording = plugins.files().openEvents(file);
      if (watching && recording.isPresent()) {
        try (var in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
          in.transferTo(OutputStream.nullOutputStream());
          checksums.add(in.getChecksum().getValue());
        } catch (IOException e) {
          recording.get().close();
          throw new BadInputException(file + ": cannot be read (" + e.getMessage() + ")", e);
        }
      }
      return recording;
    }

    @Override
    public void write(Path file, Map<String, DataArray> arrays) {
      plugins.files().write(file, arrays);
    }

    private DataArray watch(DataArray array) {
      if (watching) {
        CRC32C checksum = new CRC32C();
        checksum.update(array.bytes().duplicate());
        checksums.add(checksum.getValue());
      }
      return array;
    }
  }
}
