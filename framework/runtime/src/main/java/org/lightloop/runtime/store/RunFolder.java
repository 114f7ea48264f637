package org.lightloop.runtime.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Identity;
import org.lightloop.runtime.engine.Variant;

/** The files of one run. None of them names the folder, so it can be moved. */
public record RunFolder(Path path) {
  /** The units that a run has measured on, by role, and any that the user let it leave. */
  public record Units(Map<String, Identity> identities, List<String> replaced) {}

  /** By variant, the counters of the model and the optics when its scoring began. */
  public record ScoringMarks(Map<Variant, Map<String, Long>> counters) {}

  /** A folder that a run has made. */
  public static RunFolder existing(Path path) {
    RunFolder folder = new RunFolder(path);
    if (!Files.isRegularFile(folder.recordFile())) {
      throw new BadInputException(
          path
              + (Files.exists(path)
                  ? " is not a run folder: it has no run.json"
                  : " does not exist"));
    }
    try {
      return new RunFolder(path.toRealPath());
    } catch (IOException e) {
      throw new BadInputException("cannot read " + path + ": " + StorageException.cause(e), e);
    }
  }

  /** Refuses a place where a new run would overwrite, or mix with, anything. */
  public static void requireVacant(Path path) {
    if (Files.exists(new RunFolder(path).recordFile())) {
      throw new BadInputException(
          path + " already holds a run; resume it, or choose another folder");
    } else if (Files.isRegularFile(path)
        || Documents.list(path).stream().anyMatch(file -> !file.endsWith(".lock"))) {
      throw new BadInputException(
          path + " is not an empty folder; a run needs a folder of its own");
    }
  }

  /** Makes an empty folder. */
  public static RunFolder create(Path path) {
    try {
      return new RunFolder(Files.createDirectories(path).toRealPath());
    } catch (IOException e) {
      throw new BadInputException(
          "cannot make the folder " + path + ": " + StorageException.cause(e), e);
    }
  }

  /**
   * Keeps other processes out until the channel is closed or this process dies. Within a process,
   * ask only once: closing a second channel would free the first one's lock.
   */
  public FileChannel lock() {
    try {
      FileChannel channel =
          FileChannel.open(
              path.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() == null) {
        channel.close();
        throw new BadInputException("another controller is running " + path);
      }
      return channel;
    } catch (IOException e) {
      throw new BadInputException("cannot write in " + path + ": " + StorageException.cause(e), e);
    }
  }

  public RunRecord record() {
    return Documents.readJson(recordFile(), RunRecord.class);
  }

  public RunStatus status() {
    if (Files.exists(result())) {
      return RunStatus.of(RunStatus.Kind.COMPLETED);
    }
    return Files.exists(statusFile())
        ? Documents.readJson(statusFile(), RunStatus.class)
        : RunStatus.of(RunStatus.Kind.QUEUED);
  }

  public Units units() {
    return Files.exists(unitsFile())
        ? Documents.readJson(unitsFile(), Units.class)
        : new Units(Map.of(), List.of());
  }

  public Path recordFile() {
    return path.resolve("run.json");
  }

  public Path statusFile() {
    return path.resolve("status.json");
  }

  public Path unitsFile() {
    return path.resolve("devices.json");
  }

  public Path marksFile() {
    return path.resolve("scoring.json");
  }

  public Path experiment() {
    return path.resolve("experiment.yaml");
  }

  /** Written last, so that it exists only in a completed run. */
  public Path result() {
    return path.resolve("result.json");
  }

  public Path report() {
    return path.resolve("report.html");
  }

  public Path events() {
    return path.resolve("events.jsonl");
  }

  public Path curves() {
    return path.resolve("curves.json");
  }

  public Path parameters() {
    return path.resolve("parameters.npz");
  }

  public Path deployed() {
    return path.resolve("deployed.npz");
  }

  /** A copy of the parameters that the experiment starts from, if it names any. */
  public Path initial() {
    return path.resolve("initial.npz");
  }

  public Path pretrained() {
    return path.resolve("pretrained.npz");
  }

  public Path checkpoints() {
    return path.resolve("checkpoints");
  }

  public Path calibration(String kind) {
    return path.resolve("calibrations").resolve(kind);
  }
}
