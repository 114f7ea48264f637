package org.lightloop.fetch;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.stream.Collectors;
import org.lightloop.api.BadInputException;

/** Fetches one file. It gets its name only when it is whole and checked. */
record Download(URI source, Path target, Progress progress) {
  private static final int TIMEOUT_MILLIS = 30_000;
  private static final int RANGE_NOT_SATISFIABLE = 416;

  /** Told the bytes so far, and the total or -1. */
  interface Progress {
    void at(long done, long total);
  }

  /** Returns false if the file was there already. */
  boolean ensure(Optional<Checksum> pinned) {
    try {
      Checksum checksum = pinned.isPresent() ? pinned.get() : published();
      if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
        if (!checksum.matches(target)) {
          throw new BadInputException(
              target
                  + " is there already, but is not the published file; move it away, or choose"
                  + " another folder");
        }
        return false;
      }
      Path part = target.resolveSibling("." + target.getFileName() + ".partial");
      // What an earlier attempt left may itself be wrong, so a continued download gets a second go.
      int attempts = Files.exists(part) ? 2 : 1;
      for (int attempt = 0; attempt < attempts; attempt++) {
        receive(part);
        if (checksum.matches(part)) {
          Files.move(part, target);
          return true;
        }
        Files.delete(part);
      }
      throw new IllegalStateException(source + " does not match its checksum, and was not kept");
    } catch (IOException e) {
      throw new IllegalStateException(
          "cannot fetch %s: %s; the same command continues where this stopped".formatted(source, e),
          e);
    }
  }

  private Checksum published() throws IOException {
    HttpURLConnection head = open();
    try {
      head.setRequestMethod("HEAD");
      requireStatus(head, HttpURLConnection.HTTP_OK);
      String hashes =
          head.getHeaderFields().entrySet().stream()
              .filter(header -> "x-goog-hash".equalsIgnoreCase(header.getKey()))
              .flatMap(header -> header.getValue().stream())
              .collect(Collectors.joining(","));
      return Checksum.published(hashes)
          .orElseThrow(
              () ->
                  new IllegalStateException(
                      source + " comes with no checksum (x-goog-hash), so it cannot be checked"));
    } finally {
      head.disconnect();
    }
  }

  private void receive(Path part) throws IOException {
    long kept = Files.exists(part) ? Files.size(part) : 0;
    HttpURLConnection get = open();
    try {
      if (kept > 0) {
        get.setRequestProperty("Range", "bytes=" + kept + "-");
        if (get.getResponseCode() == RANGE_NOT_SATISFIABLE) {
          return;
        }
      }
      boolean continued = kept > 0 && get.getResponseCode() == HttpURLConnection.HTTP_PARTIAL;
      requireStatus(get, continued ? HttpURLConnection.HTTP_PARTIAL : HttpURLConnection.HTTP_OK);
      long done = continued ? kept : 0;
      long total = get.getContentLengthLong() < 0 ? -1 : done + get.getContentLengthLong();
      requireWithinLimit(total, part);
      StandardOpenOption mode =
          continued ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING;
      try (InputStream in = get.getInputStream();
          OutputStream out = Files.newOutputStream(part, StandardOpenOption.CREATE, mode)) {
        byte[] buffer = new byte[1 << 16];
        for (int count; (count = in.read(buffer)) > 0; ) {
          done += count;
          requireWithinLimit(done, part);
          out.write(buffer, 0, count);
          progress.at(done, total);
        }
      }
      if (done < total) {
        throw new IOException("the connection ended after " + done + " of " + total + " bytes");
      }
    } finally {
      get.disconnect();
    }
  }

  private void requireWithinLimit(long bytes, Path part) throws IOException {
    if (bytes > PublicSet.MAX_FILE_BYTES) {
      Files.deleteIfExists(part);
      throw new IllegalStateException(source + " is above the limit of 1 GiB");
    }
  }

  private void requireStatus(HttpURLConnection connection, int expected) throws IOException {
    if (connection.getResponseCode() != expected) {
      throw new IllegalStateException(
          source + " answers with HTTP status " + connection.getResponseCode());
    }
  }

  private HttpURLConnection open() throws IOException {
    HttpURLConnection connection = (HttpURLConnection) source.toURL().openConnection();
    connection.setConnectTimeout(TIMEOUT_MILLIS);
    connection.setReadTimeout(TIMEOUT_MILLIS);
    return connection;
  }
}
