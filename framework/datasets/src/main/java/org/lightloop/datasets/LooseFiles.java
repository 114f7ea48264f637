package org.lightloop.datasets;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.lightloop.api.BadInputException;

/** Inputs without labels: one file, or a folder of pictures. */
record LooseFiles(Path path, Reading reading) implements Layout {
  @Override
  public Parts split() {
    throw noDataSet();
  }

  @Override
  public Cases unseen(boolean labelled) {
    List<Path> files = Files.isDirectory(path) ? Folders.pictures(path) : List.of(path);
    if (labelled || files.isEmpty()) {
      throw noDataSet();
    }
    return new Cases(path, reading.casesIn(files, Optional.empty(), Integer.MAX_VALUE));
  }

  private BadInputException noDataSet() {
    return new BadInputException(
        path
            + ": found no labelled data; expected IDX files such as train-images-idx3-ubyte, an npz"
            + " file, or one .npy file, .ndjson file or folder of images for each class");
  }
}
