package org.lightloop.datasets;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.application.Split;
import org.lightloop.api.data.DataArray;

/** Arrays by key: in one npz file, in one for each split, or as .npy files named by their keys. */
record NamedArrays(Path path, Reading reading) implements Layout {
  private static final Pattern NPZ = Pattern.compile("(?i).*\\.npz");
  private static final Pattern NPY = Pattern.compile("(?i).*\\.npy");

  static Optional<Layout> at(Path path, Reading reading) {
    boolean found =
        Files.isDirectory(path)
            ? !Folders.files(path, NPZ).isEmpty()
                || Folders.files(path, NPY).stream()
                    .map(Folders::stem)
                    .anyMatch(ArrayTable::namesLabels)
            : NPZ.matcher(Folders.name(path)).matches();
    return found ? Optional.of(new NamedArrays(path, reading)) : Optional.empty();
  }

  @Override
  public Parts split() {
    CaseSettings settings = reading.settings();
    Path trainFile = fileOf(Split.TRAIN, settings.train().file());
    Path testFile = fileOf(Split.TEST, settings.test().file().or(settings.train()::file));
    Map<String, DataArray> trainArrays = arraysIn(trainFile);
    boolean oneFile = testFile.equals(trainFile);
    ArrayTable train =
        new ArrayTable(trainFile, trainArrays, Split.TRAIN, settings.train(), reading);
    ArrayTable test =
        new ArrayTable(
            testFile,
            oneFile ? trainArrays : arraysIn(testFile),
            Split.TEST,
            settings.test(),
            reading);
    if (oneFile && (!test.isMarked() || test.inputKey().equals(train.inputKey()))) {
      return divide(trainFile, train.cases(true));
    }
    Parts parts =
        new Parts(
            new Cases(trainFile, settings.train().within(train.cases(true))),
            new Cases(testFile, settings.test().within(test.cases(true))));
    if (!settings.allowRepeats()) {
      refuseRepeats(parts);
    }
    return parts;
  }

  @Override
  public Cases unseen(boolean labelled) {
    CaseSettings settings = reading.settings();
    Optional<String> named =
        settings
            .test()
            .file()
            .or(settings.train()::file)
            .filter(name -> Files.exists(path.resolve(name)));
    Path file = fileOf(Split.TEST, named);
    Map<String, DataArray> arrays = arraysIn(file);
    // The run's keys and rows hold for files of the same make; any other file has the usual keys.
    CaseSettings.Part part =
        Stream.of(settings.test(), settings.train())
            .filter(each -> each.inputs().or(each::labels).filter(arrays::containsKey).isPresent())
            .findFirst()
            .orElse(CaseSettings.Part.USUAL);
    List<Case> cases = new ArrayTable(file, arrays, Split.TEST, part, reading).cases(labelled);
    return new Cases(file, labelled && part.equals(settings.test()) ? part.within(cases) : cases);
  }

  private Path fileOf(Split split, Optional<String> named) {
    List<Path> all = Folders.files(path, NPZ);
    if (!Files.isDirectory(path) || (named.isEmpty() && all.isEmpty())) {
      return path;
    }
    String word = split.name().toLowerCase(Locale.ROOT);
    List<Path> fitting =
        all.size() == 1
            ? all
            : all.stream()
                .filter(file -> Folders.name(file).toLowerCase(Locale.ROOT).contains(word))
                .toList();
    if (named.isEmpty() && fitting.size() != 1) {
      throw new BadInputException(
          "%s: choose its %s file with application.cases.%s.file, from %s"
              .formatted(path, word, word, all.stream().map(Folders::name).toList()));
    }
    return named.map(path::resolve).orElseGet(fitting::getFirst);
  }

  private Map<String, DataArray> arraysIn(Path file) {
    return Files.isDirectory(file)
        ? Folders.files(file, NPY).stream()
            .collect(Collectors.toMap(Folders::stem, reading.files()::read))
        : reading.files().readAll(file);
  }

  /** The usual division goes class by class, as rows are often sorted. */
  private Parts divide(Path file, List<Case> cases) {
    Division division = new Division(file, reading.settings(), false);
    if (!division.isUsual()) {
      return division.divide(cases);
    }
    Set<Case> tested = Collections.newSetFromMap(new IdentityHashMap<>());
    cases.stream()
        .collect(Collectors.groupingBy(Case::label))
        .values()
        .forEach(ofClass -> tested.addAll(division.divide(ofClass).test().all()));
    Map<Boolean, List<Case>> sides =
        cases.stream().collect(Collectors.partitioningBy(tested::contains));
    return new Parts(
        new Cases(file, sides.getOrDefault(false, List.of())),
        new Cases(file, sides.getOrDefault(true, List.of())));
  }

  /** Some published test arrays hold the training rows too, which would flatter every score. */
  private static void refuseRepeats(Parts parts) {
    Set<ByteBuffer> trained =
        parts.train().all().stream().map(NamedArrays::storedBytes).collect(Collectors.toSet());
    long repeats =
        parts.test().all().stream().map(NamedArrays::storedBytes).filter(trained::contains).count();
    if (2 * repeats > parts.test().size()) {
      throw new BadInputException(
          "%s: %s of the %s test rows are also training rows; leave them out with application.cases.test.rows, or set application.cases.allow_repeats"
              .formatted(parts.test().origin(), repeats, parts.test().size()));
    }
  }

  private static ByteBuffer storedBytes(Case each) {
    Sample input = each.input();
    int width = input.source().type().bytes();
    return input.source().bytes().slice(input.offset() * width, input.length() * width);
  }
}
