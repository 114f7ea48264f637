package org.lightloop.fetch;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.lightloop.api.BadInputException;

/** Brings a set's files into a folder, one set at a time. */
final class Fetcher {
  private static final long PROGRESS_NANOS = 200_000_000;

  private final Consumer<Map<String, ?>> listener;
  private long lastProgress = System.nanoTime() - PROGRESS_NANOS;

  /** The listener gets progress in the form that runs use, with a file for each phase. */
  Fetcher(Consumer<Map<String, ?>> listener) {
    this.listener = listener;
  }

  /** A mirror is a folder on the web that holds the same files under the same names. */
  synchronized Map<String, Object> fetch(PublicSet set, Path folder, Optional<String> mirror) {
    URI base = mirror.map(Fetcher::parse).orElse(URI.create(set.base()));
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw new BadInputException("cannot make the folder " + folder + ": " + e, e);
    }
    int downloaded = 0;
    for (PublicSet.Part part : set.parts()) {
      Download download =
          new Download(
              base.resolve(part.name()),
              folder.resolve(part.name()),
              (done, total) -> tell(set, part, done, total));
      downloaded += download.ensure(part.checksum()) ? 1 : 0;
    }
    Map<String, Object> result = new LinkedHashMap<>();
    result.put("name", set.name());
    result.put("folder", folder.toString());
    result.put("files", set.parts().size());
    result.put("downloaded", downloaded);
    result.put("checked_by", set.checkedBy());
    result.put("credit", set.credit());
    return result;
  }

  private void tell(PublicSet set, PublicSet.Part part, long done, long total) {
    if (System.nanoTime() - lastProgress >= PROGRESS_NANOS) {
      lastProgress = System.nanoTime();
      listener.accept(
          Map.of(
              "name",
              set.name(),
              "phase",
              part.name(),
              "phase_index",
              set.parts().indexOf(part),
              "phases",
              set.parts().size(),
              "done",
              done,
              "total",
              total));
    }
  }

  /** No message repeats the text, which may hold a password. */
  private static URI parse(String mirror) {
    BadInputException refusal =
        new BadInputException(
            "a mirror is an http:// or https:// folder, with no password or query");
    try {
      URI url = new URI(mirror.endsWith("/") ? mirror : mirror + "/");
      if (!String.valueOf(url.getScheme()).matches("https?")
          || url.getHost() == null
          || mirror.matches(".*[@?#].*")) {
        throw refusal;
      }
      return url;
    } catch (URISyntaxException e) {
      throw refusal;
    }
  }
}
