package org.lightloop.console.web;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpStatus;
import org.lightloop.api.BadInputException;
import org.lightloop.console.live.ControllerLink;

/** Takes a jar from a browser and has the controller install it. The browser names no file. */
public final class Uploads {
  private final Path folder;
  private final int megabytes;
  private final ControllerLink link;

  /** Clears what a killed controller has left in the {@code folder}. */
  public Uploads(Path folder, int megabytes, ControllerLink link) throws IOException {
    this.folder = Files.createDirectories(folder);
    this.megabytes = megabytes;
    this.link = link;
    try (Stream<Path> leftovers = Files.list(folder)) {
      for (Path file : leftovers.toList()) {
        Files.delete(file);
      }
    }
  }

  int megabytes() {
    return megabytes;
  }

  /** The reply of the swap. */
  Object install(Exchange exchange) throws IOException {
    // A temporary file is its owner's alone, so nobody can change the code on its way in.
    Path jar = Files.createTempFile(folder, "upload", ".jar");
    try {
      try (OutputStream out = Files.newOutputStream(jar)) {
        exchange.copyBody(out, megabytes);
      } catch (IOException e) {
        throw new Refusal(
            HttpStatus.INTERNAL_SERVER_ERROR_500, "the upload was not stored: " + e.getMessage());
      }
      return link.call("bundle/adopt", Map.of("jar", jar.toString()));
    } catch (BadInputException e) {
      throw new BadInputException(
          String.valueOf(e.getMessage()).replace(jar.toString(), "the file"), e);
    } finally {
      Files.deleteIfExists(jar);
    }
  }
}
