package org.lightloop.api.application;

import java.nio.file.Path;
import java.util.List;
import org.lightloop.api.data.DataFiles;

/**
 * Where an application finds its data.
 *
 * @param paths {@code data.path}, or what was given to {@code evaluate} or {@code predict}
 */
public record ApplicationContext(List<Path> paths, DataFiles files, long seed) {}
