package org.lightloop.api.application;

import java.nio.file.Path;
import java.util.List;
import org.lightloop.api.data.DataFiles;

/**
 * Where an application finds its data.
 *
 * @param paths {@code data.path}, or what was given to {@code evaluate} or {@code predict}
 * @param trainingPaths the run's own {@code data.path}, which need not exist any more
 */
public record ApplicationContext(
    List<Path> paths, List<Path> trainingPaths, DataFiles files, long seed) {
  /** For a run's own data. */
  public ApplicationContext(List<Path> paths, DataFiles files, long seed) {
    this(paths, paths, files, seed);
  }
}
