package org.lightloop.app.video;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.datasets.Folders;

/**
 * Where one video is: a file of its own, which is read only if it is wanted, or an array in a file
 * of several.
 */
record Source(String name, Path file, Optional<DataArray> array, boolean framesLast) {
  /** Includes kinds that no format here reads, so that they are refused and not passed over. */
  private static final Pattern VIDEO =
      Pattern.compile("(?i).*\\.(avi|npy|npz|mat|raw|dat|mp4|mov|mkv|mpe?g|webm|wmv)(\\.gz)?");

  private static final Pattern ARCHIVE = Pattern.compile("(?i).*\\.(npz|mat)(\\.gz)?");

  /**
   * Weizmann's full file has these beside the original masks; they are the same videos, cropped.
   */
  private static final String ALIGNED = "aligned_masks";

  /** The videos in these files, in these folders and in their subfolders. */
  static List<Source> allIn(List<Path> paths, DataFiles files) {
    List<Source> sources = new ArrayList<>();
    for (Path path : paths) {
      int before = sources.size();
      filesIn(path).forEach(file -> sources.addAll(in(file, files)));
      if (sources.size() == before) {
        throw new BadInputException(path + ": holds no video (.avi, .npz, .mat, .npy, .raw, .dat)");
      }
    }
    return sources;
  }

  private static List<Path> filesIn(Path path) {
    if (!Files.exists(path)) {
      throw new BadInputException(path + ": there is no such file or folder");
    }
    return Files.isDirectory(path)
        ? Stream.concat(Stream.of(path), Folders.subfolders(path).stream())
            .flatMap(folder -> Folders.files(folder, VIDEO).stream())
            .toList()
        : List.of(path);
  }

  private static List<Source> in(Path file, DataFiles files) {
    if (!ARCHIVE.matcher(Folders.name(file)).matches()) {
      return List.of(new Source(Folders.stem(file), file, Optional.empty(), false));
    }
    Map<String, DataArray> arrays = new TreeMap<>(files.readAll(file));
    if (!arrays.keySet().stream().allMatch(key -> key.startsWith(ALIGNED))) {
      arrays.keySet().removeIf(key -> key.startsWith(ALIGNED));
    }
    boolean framesLast = framesLast(arrays.values());
    boolean byFile = arrays.size() == 1 && VideoName.of(Folders.stem(file)).isPresent();
    return arrays.entrySet().stream()
        .map(
            each ->
                new Source(
                    byFile ? Folders.stem(file) : each.getKey().replaceFirst(".*[./]", ""),
                    file,
                    Optional.of(each.getValue()),
                    framesLast))
        .toList();
  }

  /** Masks converted from MATLAB often have time last: only that axis then differs in length. */
  private static boolean framesLast(Collection<DataArray> arrays) {
    List<List<Integer>> shapes =
        arrays.stream()
            .map(DataArray::shape)
            .filter(shape -> shape.size() == 3)
            .distinct()
            .toList();
    return shapes.size() > 1
        && shapes.stream().map(shape -> shape.subList(0, 2)).distinct().count() == 1;
  }

  /** For messages. */
  String origin() {
    return array.isPresent() ? file + ": " + name : file.toString();
  }
}
