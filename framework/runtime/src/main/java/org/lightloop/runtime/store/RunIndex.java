package org.lightloop.runtime.store;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import org.lightloop.api.BadInputException;

/** Where the runs of one home are, since {@code --out} can put them anywhere. */
public record RunIndex(Path home) {
  private record Link(String folder) {}

  /** Where a run goes by default. */
  public Path defaultFolder(String id) {
    return home.resolve("runs").resolve(id);
  }

  public void put(String id, RunFolder folder) {
    Documents.writeJson(links().resolve(id + ".json"), new Link(folder.path().toString()));
  }

  /** The folder of each run by id, oldest first, left out if it is gone or holds another run. */
  public SortedMap<String, RunFolder> all() {
    SortedMap<String, RunFolder> runs = new TreeMap<>();
    for (Path link : Documents.list(links())) {
      String id = link.getFileName().toString().replaceFirst("\\.json$", "");
      try {
        Path usual = defaultFolder(id);
        RunFolder folder =
            RunFolder.existing(
                Files.isDirectory(usual)
                    ? usual
                    : Path.of(Documents.readJson(link, Link.class).folder()));
        if (folder.record().id().equals(id)) {
          runs.put(id, folder);
        }
      } catch (BadInputException e) {
        org.slf4j.LoggerFactory.getLogger(RunIndex.class)
            .debug("passing over the run {}: {}", id, e.getMessage());
      }
    }
    return runs;
  }

  private Path links() {
    return home.resolve("run-index");
  }
}
