package org.lightloop.runtime.store;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.NumberType;
import org.lightloop.api.tensor.IncompatibleStateException;
import org.lightloop.api.tensor.Recording;
import org.lightloop.api.tensor.RunState;

/**
 * A run's checkpoints: numbered npz files, and the recordings that they share. The last two are
 * kept, and the newest that is trusted.
 */
public final class Checkpoints {
  private static final Pattern NAME = Pattern.compile("(?:recording-)?(\\d{1,18})\\.(?:npz|bin)");
  private static final String ARRAY = "array/";
  private static final String COUNTER = "counter/";
  private static final String RECORDING = "recording/";
  private static final String CHECKSUM = "checksum";

  private final Path folder;
  private final Supplier<DataFiles> files;
  private Map<Recording, RecordingFile> stored = new IdentityHashMap<>();

  /** The files of the checkpoint that was last read or written. */
  private Set<Path> lastGood = Set.of();

  private Set<Path> trusted = Set.of();

  public Checkpoints(Path folder, Supplier<DataFiles> files) {
    this.folder = folder;
    this.files = files;
  }

  public boolean exist() {
    return !newestFirst().isEmpty();
  }

  /** Keeps the last checkpoint as the one that {@link #retreat} returns to. */
  public void trustLast() {
    trusted = lastGood;
  }

  /** Deletes the checkpoints that came after the trusted one, and says whether there were any. */
  public boolean retreat() {
    List<Path> later =
        newestFirst().stream()
            .takeWhile(each -> !trusted.isEmpty() && !trusted.contains(each))
            .toList();
    later.forEach(file -> StorageException.guard(file, () -> Files.delete(file)));
    return !later.isEmpty();
  }

  /** Adds a checkpoint. Only once it is whole are older ones deleted. */
  public void save(RunState state, boolean trust) {
    DataFiles writer = files.get();
    List<Path> before = Documents.list(folder);
    long number =
        1
            + before.stream()
                .map(file -> NAME.matcher(file.getFileName().toString()))
                .filter(Matcher::matches)
                .mapToLong(name -> Long.parseLong(name.group(1)))
                .max()
                .orElse(0);
    Path file = folder.resolve(String.format(Locale.ROOT, "%09d.npz", number));
    StorageException.guard(
        file,
        () -> {
          Files.createDirectories(folder);
          SortedMap<String, DataArray> entries = new TreeMap<>();
          entries.put("version", number(Documents.VERSION));
          StateArrays.of(state).forEach((name, array) -> entries.put(ARRAY + name, array));
          state.counters().forEach((name, value) -> entries.put(COUNTER + name, number(value)));
          Map<Recording, RecordingFile> written = new IdentityHashMap<>();
          long unused = number;
          for (var entry : state.recordings().entrySet()) {
            Recording recording = entry.getValue();
            if (!stored.containsKey(recording)) {
              stored.put(recording, new RecordingFile(unused = nextUnused(unused), 0, 0, 0));
            }
            RecordingFile grown =
                Objects.requireNonNull(stored.get(recording)).append(folder, recording);
            stored.put(recording, grown);
            written.put(recording, grown);
            entries.put(RECORDING + entry.getKey(), grown.toArray());
          }
          entries.put(CHECKSUM, number(checksum(entries)));
          writer.write(file, entries);
          Set<Path> previous = lastGood;
          adopt(file, written);
          if (trust) {
            trustLast();
          }
          for (Path old : before) {
            if (!trusted.contains(old) && !previous.contains(old) && !lastGood.contains(old)) {
              Files.deleteIfExists(old);
            }
          }
        });
  }

  /**
   * The state in the newest checkpoint that is whole; an empty state if there is no checkpoint.
   *
   * @param damage is told of a damaged checkpoint that was passed over
   */
  public RunState load(Consumer<String> damage) {
    DataFiles reader = files.get();
    List<String> faults = new ArrayList<>();
    for (Path file : newestFirst()) {
      RunState state = new RunState();
      try {
        read(file, reader.readAll(file), state);
        faults.forEach(fault -> damage.accept(fault + "; continuing from " + file.getFileName()));
        return state;
      } catch (IncompatibleStateException e) {
        throw e;
      } catch (BadInputException e) {
        state.close();
        faults.add("the checkpoint " + file.getFileName() + " is damaged (" + e.getMessage() + ")");
      }
    }
    if (!faults.isEmpty()) {
      throw new BadInputException(
          String.join(", and ", faults) + "; to start this run afresh, delete " + folder);
    }
    return new RunState();
  }

  private void read(Path file, Map<String, DataArray> content, RunState state) {
    SortedMap<String, DataArray> entries = new TreeMap<>(content);
    Documents.requireReadable(file, value(entries.get("version")));
    if (value(entries.remove(CHECKSUM)) != checksum(entries)) {
      throw new BadInputException("it does not match its checksum");
    }
    Map<Recording, RecordingFile> found = new IdentityHashMap<>();
    entries.forEach(
        (name, entry) -> {
          if (name.startsWith(ARRAY)) {
            StateArrays.put(state, name.substring(ARRAY.length()), entry);
          } else if (name.startsWith(COUNTER)) {
            state.setCounter(name.substring(COUNTER.length()), value(entry));
          } else if (name.startsWith(RECORDING)) {
            Recording recording = state.recording(name.substring(RECORDING.length()));
            RecordingFile part = RecordingFile.of(entry);
            part.readInto(folder, recording);
            found.put(recording, part);
          }
        });
    adopt(file, found);
    if (trusted.isEmpty()) {
      trustLast();
    }
  }

  private void adopt(Path file, Map<Recording, RecordingFile> recordings) {
    stored = recordings;
    lastGood =
        Stream.concat(Stream.of(file), recordings.values().stream().map(each -> each.path(folder)))
            .collect(Collectors.toSet());
  }

  /** An empty recording has a number but no file yet. */
  private long nextUnused(long after) {
    return 1
        + Math.max(
            after, stored.values().stream().mapToLong(RecordingFile::number).max().orElse(0));
  }

  private List<Path> newestFirst() {
    return Documents.list(folder).stream()
        .filter(file -> file.getFileName().toString().matches("\\d+\\.npz"))
        .toList()
        .reversed();
  }

  private static DataArray number(long value) {
    return DataArray.of(new long[] {value}, 1);
  }

  private static long value(@Nullable DataArray entry) {
    if (entry == null || entry.type() != NumberType.INT64 || entry.length() != 1) {
      throw new BadInputException("it lacks an entry");
    }
    return entry.bytes().getLong(0);
  }

  private static long checksum(SortedMap<String, DataArray> entries) {
    CRC32C crc = new CRC32C();
    entries.forEach(
        (name, entry) -> {
          crc.update((name + entry.shape()).getBytes(StandardCharsets.UTF_8));
          crc.update(entry.bytes().duplicate());
        });
    return crc.getValue();
  }
}
