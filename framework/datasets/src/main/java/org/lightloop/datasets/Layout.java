package org.lightloop.datasets;

import java.nio.file.Files;
import java.nio.file.Path;
import org.lightloop.api.BadInputException;

/** One way to arrange a data set in files. */
interface Layout {
  /** The two splits. */
  record Parts(Cases train, Cases test) {}

  Parts split();

  /** The cases for a trained network: the test part if the files mark one, or else all. */
  Cases unseen(boolean labelled);

  static Layout of(Path path, Reading reading) {
    if (!Files.exists(path)) {
      throw new BadInputException(path + ": no such file or folder");
    }
    return IdxFiles.at(path, reading)
        .or(() -> NamedArrays.at(path, reading))
        .or(() -> ClassGroups.at(path, reading))
        .orElseGet(() -> new LooseFiles(path, reading));
  }
}
