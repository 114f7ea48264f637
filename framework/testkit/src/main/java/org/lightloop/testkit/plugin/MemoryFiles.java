package org.lightloop.testkit.plugin;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.EventRecording;

/** Data files that exist only in a test: it writes arrays to a path, and they can be read there. */
final class MemoryFiles implements DataFiles {
  private final Map<Path, Map<String, DataArray>> files = new ConcurrentHashMap<>();

  @Override
  public Map<String, DataArray> readAll(Path file) {
    Map<String, DataArray> arrays = files.get(file);
    if (arrays == null) {
      throw new BadInputException(file + ": no such file");
    }
    return arrays;
  }

  @Override
  public DataArray read(Path file) {
    Collection<DataArray> arrays = readAll(file).values();
    if (arrays.size() != 1) {
      throw new BadInputException(file + ": holds " + arrays.size() + " arrays, not one");
    }
    return arrays.iterator().next();
  }

  @Override
  public Optional<EventRecording> openEvents(Path file) {
    return Optional.empty();
  }

  @Override
  public void write(Path file, Map<String, DataArray> arrays) {
    files.put(file, Map.copyOf(arrays));
  }
}
