package org.lightloop.formats;

import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.DataFormat;
import org.lightloop.api.data.EventRecording;
import org.lightloop.formats.events.DamagedStreamException;
import org.lightloop.formats.events.EventHeader;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Hands each file to its format: one of this bundle's, or one that another bundle registers. */
@Component
public final class InstalledFormats implements DataFiles {
  private static final int WRITE_BUFFER = 1 << 16;

  // Not services, so that they are there from the moment that this one is.
  private final List<DataFormat> builtIn =
      List.of(
          new NpyFormat(),
          new NpzFormat(),
          new MatFormat(),
          new AviFormat(),
          new DicomFormat(),
          new NiftiFormat(false),
          new NiftiFormat(true),
          new IdxFormat(),
          new StrokeFormat(),
          new ImageFormat());

  @Reference(policy = ReferencePolicy.DYNAMIC)
  private final List<DataFormat> pluggedIn = new CopyOnWriteArrayList<>();

  @Override
  public Map<String, DataArray> readAll(Path file) {
    return readRows(file, Integer.MAX_VALUE);
  }

  @Override
  public DataArray read(Path file) {
    return readFirst(file, Integer.MAX_VALUE);
  }

  @Override
  public DataArray readFirst(Path file, int rows) {
    Map<String, DataArray> arrays = readRows(file, rows);
    if (arrays.size() != 1) {
      throw new BadInputException(
          file + ": expected one array, but it holds " + arrays.size() + ": " + arrays.keySet());
    }
    return arrays.values().iterator().next();
  }

  private Map<String, DataArray> readRows(Path file, int rows) {
    requireOrdinary(file);
    try {
      if (Files.isDirectory(file)) {
        return formatWithin(file).readFolder(file);
      }
      Path header = NiftiFormat.headerOf(file);
      return formatOf(header).readFirst(header, rows);
    } catch (IOException e) {
      throw refusal(file, e);
    }
  }

  @Override
  public Optional<EventRecording> openEvents(Path file) {
    requireOrdinary(file);
    try {
      return Files.isRegularFile(file) && EventHeader.starts(head(file))
          ? Optional.of(EventFile.open(file))
          : Optional.empty();
    } catch (IOException e) {
      throw refusal(file, e);
    }
  }

  private static void requireOrdinary(Path file) {
    if (!Files.isRegularFile(file) && !Files.isDirectory(file)) {
      throw new BadInputException(
          file + (Files.exists(file) ? ": not an ordinary file" : ": no such file"));
    }
  }

  static BadInputException refusal(Path file, IOException failure) {
    String cause =
        switch (failure) {
          case DamagedFileException _, DamagedStreamException _ -> failure.getMessage();
          case EOFException _ -> "truncated: it ends too early";
          case ZipException _ -> "truncated or damaged (" + failure.getMessage() + ")";
          case AccessDeniedException _ -> "permission denied";
          default -> "cannot be read (" + failure.getMessage() + ")";
        };
    return new BadInputException(file + ": " + cause, failure);
  }

  static byte[] head(Path file) throws IOException {
    try (InputStream in = Gzip.openEitherWay(file)) {
      return in.readNBytes(DataFormat.HEAD_BYTES);
    }
  }

  private DataFormat formatWithin(Path folder) throws IOException {
    for (Path file : DicomFormat.filesWithin(folder)) {
      byte[] head = head(file);
      Optional<DataFormat> format = formats().filter(each -> each.recognises(head)).findFirst();
      if (format.isPresent()) {
        return format.get();
      }
    }
    throw new DamagedFileException("is a folder with no data file in it");
  }

  private DataFormat formatOf(Path file) throws IOException {
    byte[] head = head(file);
    if (head.length == 0) {
      throw new DamagedFileException("the file is empty");
    } else if (EventHeader.starts(head)) {
      throw new DamagedFileException(
          "it starts like an event recording, and arrays are needed here");
    }
    return formats()
        .filter(format -> format.recognises(head))
        .findFirst()
        .orElseThrow(
            () ->
                new DamagedFileException(
                    "its content is in none of the installed formats ("
                        + formats().map(DataFormat::name).collect(Collectors.joining(", "))
                        + ")"));
  }

  /** Plug-ins come first, as IDX has only four bytes to be known by. */
  private Stream<DataFormat> formats() {
    return Stream.concat(pluggedIn.stream(), builtIn.stream());
  }

  @Override
  public void write(Path file, Map<String, DataArray> arrays) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    DataFormat format =
        formats()
            .filter(each -> name.endsWith("." + each.name()))
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInputException(
                        file + ": the name must end in the format to write, such as .npy or .npz"));
    if (Files.isDirectory(file)) {
      throw new BadInputException(file + ": is a folder");
    }
    try {
      replace(file.toAbsolutePath(), format, arrays);
    } catch (IOException e) {
      throw new UncheckedIOException(file + " cannot be written: " + e.getMessage(), e);
    }
  }

  private static void replace(Path file, DataFormat format, Map<String, DataArray> arrays)
      throws IOException {
    String prefix = "." + file.getFileName() + ".partial-";
    Path folder = Objects.requireNonNull(file.getParent());
    Path partial = folder.resolve(prefix + UUID.randomUUID());
    Files.createDirectories(folder);
    // A killed writer leaves its partial file behind.
    try (var stale =
        Files.newDirectoryStream(
            folder, each -> String.valueOf(each.getFileName()).startsWith(prefix))) {
      for (Path each : stale) {
        Files.deleteIfExists(each);
      }
    }
    try {
      try (FileOutputStream out = new FileOutputStream(partial.toFile())) {
        OutputStream buffered = new BufferedOutputStream(out, WRITE_BUFFER);
        format.write(arrays, buffered);
        buffered.flush();
        out.getFD().sync();
      }
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }
}
