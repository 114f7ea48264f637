package org.lightloop.api.data;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Reads and writes arrays in whichever formats are installed. A missing, damaged or unknown file is
 * a {@link BadInputException} that names the file and the cause.
 */
@ProviderType
public interface DataFiles {
  /** Every array in the file or DICOM folder, by name. The content decides the format. */
  Map<String, DataArray> readAll(Path file);

  /** The only array in the file. */
  DataArray read(Path file);

  /** Like {@link #read}, but a format may leave out what follows the first {@code rows} rows. */
  default DataArray readFirst(Path file, int rows) {
    return read(file);
  }

  /** Opens an event camera's recording, for the caller to close. Empty if the file is not one. */
  Optional<EventRecording> openEvents(Path file);

  /**
   * Replaces the file in one step, flushed to disk. The extension decides the format.
   *
   * @throws UncheckedIOException if it cannot be written; an earlier file is then untouched
   */
  void write(Path file, Map<String, DataArray> arrays);
}
