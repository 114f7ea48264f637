package org.lightloop.runtime.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;

/** A file could not be written, as on a full disk. What was there before is untouched. */
public final class StorageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Some writing. */
  @FunctionalInterface
  public interface Writing {
    void run() throws IOException;
  }

  public StorageException(String message) {
    super(message);
  }

  private StorageException(Path file, IOException cause) {
    super("cannot write " + file + ": " + cause(cause), cause);
  }

  public static void guard(Path file, Writing writing) {
    try {
      writing.run();
    } catch (IOException e) {
      throw new StorageException(file, e);
    } catch (UncheckedIOException e) {
      throw new StorageException(file, Objects.requireNonNull(e.getCause()));
    }
  }

  static String cause(IOException failure) {
    return switch (failure) {
      case NoSuchFileException _ -> "no such file or folder";
      case AccessDeniedException _ -> "permission denied";
      case FileAlreadyExistsException other -> other.getFile() + " is in the way";
      case FileSystemException other when other.getReason() != null -> other.getReason();
      default -> String.valueOf(failure.getMessage());
    };
  }
}
