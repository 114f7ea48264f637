package org.lightloop.sweep;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.settings.SettingValue;
import org.lightloop.mqtt.protocol.Json;

/** A sweep's files: its journal, its result and report, and a run folder for each trial. */
record SweepFolder(Path path) {
  private static final int VERSION = 1;

  /**
   * All that is needed to continue.
   *
   * @param experiment a digest of the experiment file's settings, which must not change
   * @param revision rises with each saving
   */
  record Journal(String id, Plan plan, String experiment, long revision, List<Trial> trials) {}

  Path journalFile() {
    return path.resolve("sweep.json");
  }

  Path resultFile() {
    return path.resolve("result.json");
  }

  Path reportFile() {
    return path.resolve("report.html");
  }

  boolean holdsSweep() {
    return Files.exists(journalFile());
  }

  /** Whether anything but a sweep's own bookkeeping is there. */
  boolean holdsOtherFiles() {
    if (!Files.isDirectory(path)) {
      return Files.exists(path);
    }
    try (Stream<Path> entries = Files.list(path)) {
      return entries.anyMatch(entry -> !entry.endsWith(".lock") && !entry.equals(journalFile()));
    } catch (IOException e) {
      throw new BadInputException("cannot read " + path + ": " + e, e);
    }
  }

  /** Keeps other processes out until the channel is closed. */
  FileChannel lock() {
    try {
      Path file = Files.createDirectories(path).resolve(".lock");
      FileChannel channel =
          FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() != null) {
        return channel;
      }
      channel.close();
      throw new BadInputException("another controller is running the sweep in " + path);
    } catch (IOException | OverlappingFileLockException e) {
      throw new BadInputException("cannot write in " + path + ": " + e, e);
    }
  }

  Journal journal() {
    Fields json = read(journalFile());
    if (json.number("version") > VERSION) {
      throw new BadInputException(
          "%s has version %s, and this Lightloop reads version %d"
              .formatted(journalFile(), json.text("version"), VERSION));
    }
    if (!json.text("id").matches("[\\w-]+") || !json.has("settings") || !json.has("trials")) {
      throw new BadInputException(journalFile() + " is damaged");
    }
    try {
      Map<String, SettingValue> settings = new LinkedHashMap<>();
      for (Fields value : json.objects("settings")) {
        settings.put(
            value.text("key"),
            new SettingValue(
                value.text("value"), value.text("origin"), Path.of(value.text("folder"))));
      }
      return new Journal(
          json.text("id"),
          new Plan(SettingTree.of(settings)),
          json.text("experiment_sha256"),
          (long) json.number("revision"),
          json.objects("trials").stream().map(Trial::from).toList());
    } catch (IllegalArgumentException e) {
      throw new BadInputException(journalFile() + " is damaged: " + e.getMessage(), e);
    }
  }

  void save(Journal journal) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("id", journal.id());
    json.put("revision", journal.revision());
    json.put("experiment_sha256", journal.experiment());
    List<Object> settings = new ArrayList<>();
    journal
        .plan()
        .tree()
        .values()
        .forEach(
            (key, value) ->
                settings.add(
                    Map.of(
                        "key",
                        key,
                        "value",
                        value.text(),
                        "origin",
                        value.origin(),
                        "folder",
                        value.folder().toAbsolutePath())));
    json.put("settings", settings);
    json.put("trials", journal.trials().stream().map(Trial::toJson).toList());
    writeJson(journalFile(), json);
  }

  /** The {@code result.json} of one of a trial's runs. */
  Fields resultOf(Trial.Outcome run) {
    return read(path.resolve(run.folder()).resolve("result.json"));
  }

  static Fields read(Path file) {
    try {
      return new Fields(Json.readObject(Files.readAllBytes(file), file.toString()));
    } catch (NoSuchFileException e) {
      throw new BadInputException("there is no " + file, e);
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file + ": " + e, e);
    }
  }

  static void writeJson(Path file, Map<String, ?> fields) {
    Map<String, Object> json = new LinkedHashMap<>(Map.of("version", VERSION));
    json.putAll(fields);
    write(file, Json.write(json));
  }

  /** In one step, so that a kill leaves the old content or the new. */
  static void write(Path file, byte[] content) {
    Path draft = file.resolveSibling("." + file.getFileName() + ".partial");
    try {
      Files.createDirectories(file.getParent());
      Files.write(
          draft,
          content,
          StandardOpenOption.CREATE,
          StandardOpenOption.TRUNCATE_EXISTING,
          StandardOpenOption.DSYNC);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new IllegalStateException("cannot write " + file + ": " + e.getMessage(), e);
    }
  }
}
