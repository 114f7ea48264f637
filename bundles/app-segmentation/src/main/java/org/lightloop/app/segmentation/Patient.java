package org.lightloop.app.segmentation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.BadInputException;

/** One scan, and its label if there is one. */
record Patient(String name, ScanSource image, Optional<ScanSource> label) {
  private static final Pattern NIFTI = Pattern.compile("(?i)(.+)\\.(nii|hdr)(\\.gz)?");
  private static final Pattern NUMBER = Pattern.compile("0*(\\d+)\\D*$");

  /** The patients of a Decathlon or an NIH folder, by name. */
  static List<Patient> labelledIn(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new BadInputException(folder + ": no such folder");
    }
    List<Patient> patients =
        Files.isDirectory(folder.resolve("imagesTr")) ? decathlon(folder) : nih(folder);
    if (patients.isEmpty()) {
      throw new BadInputException(
          folder
              + ": found no scans; expected imagesTr and labelsTr, or a DICOM folder such as"
              + " PANCREAS_0001 for each label such as label0001.nii.gz");
    }
    return patients;
  }

  /** A volume, a DICOM series, a folder of volumes, or a Decathlon folder. */
  static List<Patient> unlabelledIn(Path path) {
    Path folder = Files.isDirectory(path.resolve("imagesTr")) ? path.resolve("imagesTr") : path;
    List<Path> volumes = Files.isDirectory(folder) ? volumesIn(folder, 1) : List.of();
    return (volumes.isEmpty() ? List.of(path) : volumes)
        .stream()
            .map(each -> new Patient(stem(each), new ScanSource.File(each), Optional.empty()))
            .toList();
  }

  private static List<Patient> decathlon(Path folder) {
    Path labels = folder.resolve("labelsTr");
    Map<String, List<Path>> byName =
        (Files.isDirectory(labels) ? volumesIn(labels, 1) : List.<Path>of())
            .stream().collect(Collectors.groupingBy(Patient::stem));
    return volumesIn(folder.resolve("imagesTr"), 1).stream()
        .map(image -> paired(image, byName.get(stem(image)), labels))
        .toList();
  }

  /**
   * A patient is the outermost folder whose name ends in a number and that holds no other's label.
   */
  private static List<Patient> nih(Path folder) {
    List<Path> labels = volumesIn(folder, 2);
    Map<String, List<Path>> byNumber =
        labels.stream().collect(Collectors.groupingBy(label -> number(stem(label))));
    List<Path> series = new ArrayList<>();
    for (Path path : within(folder, 2)) {
      String number = number(stem(path));
      boolean holdsOthers =
          labels.stream()
              .anyMatch(label -> label.startsWith(path) && !number(stem(label)).equals(number));
      if (Files.isDirectory(path)
          && !number.isEmpty()
          && !holdsOthers
          && series.stream().noneMatch(path::startsWith)) {
        series.add(path);
      }
    }
    return series.stream()
        .map(image -> paired(image, byNumber.get(number(stem(image))), folder))
        .toList();
  }

  private static Patient paired(Path image, @Nullable List<Path> labels, Path where) {
    if (labels == null || labels.size() > 1) {
      throw new BadInputException(
          image
              + (labels == null
                  ? ": has no label in " + where
                  : ": has several labels: " + labels));
    }
    return new Patient(
        stem(image),
        new ScanSource.File(image),
        Optional.of(new ScanSource.File(labels.getFirst())));
  }

  private static List<Path> volumesIn(Path folder, int depth) {
    return within(folder, depth).stream()
        .filter(path -> NIFTI.matcher(String.valueOf(path.getFileName())).matches())
        .toList();
  }

  /** Hidden entries are left out: the Decathlon archives have a ._ file beside each scan. */
  private static List<Path> within(Path folder, int depth) {
    try (Stream<Path> all = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
      return all.skip(1)
          .filter(path -> !String.valueOf(path.getFileName()).startsWith("."))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException(folder + ": cannot be listed (" + e.getMessage() + ")", e);
    }
  }

  private static String stem(Path path) {
    return NIFTI.matcher(String.valueOf(path.getFileName())).replaceFirst("$1");
  }

  private static String number(String name) {
    Matcher digits = NUMBER.matcher(name);
    return digits.find() ? digits.group(1) : "";
  }
}
