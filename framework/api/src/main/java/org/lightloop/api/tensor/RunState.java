package org.lightloop.api.tensor;

import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.lightloop.api.data.Floats;

/**
 * Everything that a run must remember, as named plain data. The engine owns it and checkpoints it
 * between steps. A plug-in keeps nothing elsewhere, and so can be replaced in mid-run: its
 * successor asks for the same names and finds the same values.
 */
public final class RunState implements AutoCloseable {
  private final String prefix;
  private final SortedMap<String, NativeArray> arrays;
  private final SortedMap<String, Long> counters;
  private final SortedMap<String, Recording> recordings;

  public RunState() {
    this("", new TreeMap<>(), new TreeMap<>(), new TreeMap<>());
  }

  private RunState(
      String prefix,
      SortedMap<String, NativeArray> arrays,
      SortedMap<String, Long> counters,
      SortedMap<String, Recording> recordings) {
    this.prefix = prefix;
    this.arrays = arrays;
    this.counters = counters;
    this.recordings = recordings;
  }

  /** A view of the names that begin with {@code name/}. */
  public RunState scope(String name) {
    return new RunState(prefix + name + "/", arrays, counters, recordings);
  }

  /** A copy of this scope. It shares the recordings, whose rows never change. */
  public RunState copy() {
    RunState copy = new RunState("", new TreeMap<>(), counters(), recordings());
    for (var entry : arrays().entrySet()) {
      NativeArray array = entry.getValue();
      copy.array(entry.getKey(), array.shape()).floats().copyFrom(array.floats());
    }
    return copy;
  }

  /**
   * Declares which layout of this scope the caller reads and writes.
   *
   * @throws IncompatibleStateException if the scope was written with another
   */
  public void requireFormat(int format) {
    long saved = counters.computeIfAbsent(prefix + "format", _ -> (long) format);
    if (saved != format) {
      throw new IncompatibleStateException(
          "the saved state '%s' has format %d, and this version reads format %d"
              .formatted(prefix, saved, format));
    }
  }

  /** The array of this name, made as zeros if it is new. */
  public NativeArray array(String name, int... shape) {
    return findOrMake(name, shape, _ -> {});
  }

  /** The parameter of this name. If it is new, {@code initialise} is given its zeros. */
  public Parameter parameter(String name, int[] shape, Consumer<Floats> initialise) {
    return new Parameter(
        prefix + name,
        findOrMake(name, shape, initialise),
        1,
        Double.NEGATIVE_INFINITY,
        Double.POSITIVE_INFINITY);
  }

  private NativeArray findOrMake(String name, int[] shape, Consumer<Floats> initialise) {
    NativeArray array = arrays.get(prefix + name);
    if (array == null) {
      array = new NativeArray(shape);
      array.floats().clear();
      initialise.accept(array.floats());
      arrays.put(prefix + name, array);
    } else if (!Arrays.equals(array.shape(), shape)) {
      throw new IncompatibleStateException(
          "the saved array '%s' has shape %s, and this version needs %s"
              .formatted(prefix + name, Arrays.toString(array.shape()), Arrays.toString(shape)));
    }
    return array;
  }

  /** The counter of this name; 0 if it was never set. */
  public long counter(String name) {
    return counters.getOrDefault(prefix + name, 0L);
  }

  public void setCounter(String name, long value) {
    counters.put(prefix + name, value);
  }

  /** The recording of this name, made empty if it is new. */
  public Recording recording(String name) {
    return recordings.computeIfAbsent(prefix + name, _ -> new Recording());
  }

  /** Forgets a recording that no later step reads. */
  public void dropRecording(String name) {
    recordings.remove(prefix + name);
  }

  /** The arrays in this scope, by their names within it. */
  public SortedMap<String, NativeArray> arrays() {
    return inScope(arrays);
  }

  public SortedMap<String, Long> counters() {
    return inScope(counters);
  }

  public SortedMap<String, Recording> recordings() {
    return inScope(recordings);
  }

  private <V> SortedMap<String, V> inScope(SortedMap<String, V> all) {
    SortedMap<String, V> found = new TreeMap<>();
    all.subMap(prefix, prefix + Character.MAX_VALUE)
        .forEach((name, value) -> found.put(name.substring(prefix.length()), value));
    return found;
  }

  /** Frees and forgets everything in this scope. */
  @Override
  public void close() {
    arrays().values().forEach(NativeArray::close);
    for (SortedMap<String, ?> all : List.of(arrays, counters, recordings)) {
      all.subMap(prefix, prefix + Character.MAX_VALUE).clear();
    }
  }
}
