package org.lightloop.api.data;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import org.lightloop.api.BadInputException;
import org.osgi.annotation.versioning.ConsumerType;

/** One file format of arrays. Register it as a Declarative Services component. */
@ConsumerType
public interface DataFormat {
  /** How many leading bytes {@link #recognises} is given, if the file has that many. */
  int HEAD_BYTES = 512;

  /** The format's usual extension, without the dot. */
  String name();

  /** Whether a file that starts with {@code head} (after gunzip, if gzipped) is of this format. */
  boolean recognises(byte[] head);

  /**
   * Reads every array by name; a format without names uses the empty name.
   *
   * @throws BadInputException naming the file and the cause, if it is damaged or too large
   */
  Map<String, DataArray> read(Path file) throws IOException;

  /** Like {@link #read}, but may stop after the first {@code rows} indices of the first axis. */
  default Map<String, DataArray> readFirst(Path file, int rows) throws IOException {
    return read(file);
  }

  /** Reads a folder that has a file of this format in it, such as a series of slices. */
  default Map<String, DataArray> readFolder(Path folder) throws IOException {
    throw new BadInputException(folder + ": is a folder, not a file");
  }

  /** Writes the same bytes for the same arrays, at any time. Leaves the stream open. */
  default void write(Map<String, DataArray> arrays, OutputStream out) throws IOException {
    throw new BadInputException("Lightloop reads " + name() + " files but does not write them");
  }
}
