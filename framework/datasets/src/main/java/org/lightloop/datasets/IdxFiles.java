package org.lightloop.datasets;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.application.Split;

/** IDX images and labels under the names that MNIST, Fashion-MNIST, KMNIST and EMNIST use. */
record IdxFiles(Path path, Reading reading) implements Layout {
  private static final Pattern IMAGES =
      Pattern.compile("(?i)(.*)images[-._]idx3[-._]ubyte(\\.gz)?");
  private static final Pattern TRAIN = Pattern.compile("(?i)train[a-z]*[-._]$");
  private static final Pattern TEST = Pattern.compile("(?i)(t10k|test)[a-z]*[-._]$");

  static Optional<Layout> at(Path path, Reading reading) {
    boolean other =
        reading
            .settings()
            .train()
            .file()
            .filter(name -> !IMAGES.matcher(name).matches())
            .isPresent();
    boolean found =
        Files.isDirectory(path)
            ? !other && !Folders.files(path, IMAGES).isEmpty()
            : IMAGES.matcher(Folders.name(path)).matches();
    return found ? Optional.of(new IdxFiles(path, reading)) : Optional.empty();
  }

  @Override
  public Parts split() {
    if (!Files.isDirectory(path)) {
      throw new BadInputException(path + ": data.path must be the folder that holds the IDX files");
    }
    return new Parts(part(Split.TRAIN, "train"), part(Split.TEST, "t10k"));
  }

  private Cases part(Split split, String prefix) {
    Path images =
        imagesOf(split)
            .orElseThrow(
                () ->
                    new BadInputException(
                        path + ": " + prefix + "-images-idx3-ubyte (or .gz) is missing"));
    return new Cases(images, reading.settings().of(split).within(read(images, true).all()));
  }

  @Override
  public Cases unseen(boolean labelled) {
    return read(
        Files.isDirectory(path)
            ? imagesOf(Split.TEST).or(() -> only(Folders.files(path, IMAGES))).orElseThrow()
            : path,
        labelled);
  }

  private Optional<Path> imagesOf(Split split) {
    Pattern kind = split == Split.TRAIN ? TRAIN : TEST;
    return reading
        .settings()
        .of(split)
        .file()
        .map(path::resolve)
        .filter(file -> reading.trainedShape().isEmpty() || Files.exists(file))
        .or(
            () ->
                only(
                    Folders.files(path, IMAGES).stream()
                        .filter(file -> kind.matcher(prefixOf(file)).find())
                        .toList()));
  }

  /** A file beside its own gzipped copy counts once. */
  private Optional<Path> only(List<Path> files) {
    if (files.stream().map(IdxFiles::prefixOf).distinct().count() > 1) {
      throw new BadInputException(
          "%s: holds several data sets, %s; choose with application.cases.train.file and application.cases.test.file"
              .formatted(path, files.stream().map(Folders::name).toList()));
    }
    return files.stream().findFirst();
  }

  private static String prefixOf(Path images) {
    return IMAGES.matcher(Folders.name(images)).replaceFirst("$1");
  }

  private Cases read(Path images, boolean labelled) {
    Cases bare =
        new Cases(images, reading.casesIn(List.of(images), Optional.empty(), Integer.MAX_VALUE));
    if (!labelled) {
      return bare;
    }
    Path usual = images.resolveSibling(prefixOf(images) + "labels-idx1-ubyte");
    Pattern names =
        Pattern.compile(
            "(?i)" + Pattern.quote(prefixOf(images)) + "labels[-._]idx1[-._]ubyte(\\.gz)?");
    Path file =
        Folders.files(images.resolveSibling(""), names).stream()
            .findFirst()
            .orElseThrow(() -> new BadInputException(usual + " (or .gz) is missing"));
    List<String> labels = reading.labels(file.toString(), reading.files().read(file));
    Reading.requireEqualLength(file.toString(), labels.size(), Folders.name(images), bare.size());
    return new Cases(
        images,
        IntStream.range(0, bare.size())
            .mapToObj(row -> Case.of(bare.all().get(row).input(), Optional.of(labels.get(row))))
            .toList());
  }
}
