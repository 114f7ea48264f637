package org.lightloop.datasets;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.application.Split;
import org.lightloop.api.settings.Spelling;

/** One file, or one folder of images, for each class; perhaps in folders named train and test. */
record ClassGroups(Path folder, Reading reading) implements Layout {
  private static final Pattern CLASS_FILE = Pattern.compile("(?i).*\\.(npy|ndjson)(\\.gz)?");

  /** What a browser puts before the class when it saves a Quick, Draw! file. */
  private static final Pattern DOWNLOAD_PREFIX =
      Pattern.compile("^full[_-](numpy_bitmap|simplified|raw)[_-]");

  /** Published class files have over 100,000 drawings each. */
  private static final int USUAL_ROWS = 6000;

  static Optional<Layout> at(Path folder, Reading reading) {
    ClassGroups layout = new ClassGroups(folder, reading);
    return layout.partFolder("test").isPresent() || !groupsIn(folder).isEmpty()
        ? Optional.of(layout)
        : Optional.empty();
  }

  @Override
  public Parts split() {
    CaseSettings settings = reading.settings();
    Optional<Path> train = partFolder("train");
    Optional<Path> test = partFolder("test").or(() -> partFolder("val"));
    if (train.isPresent() != test.isPresent()) {
      throw new BadInputException(folder + ": needs both a train and a test folder, or neither");
    } else if (train.isPresent() && test.isPresent()) {
      return new Parts(
          wholePart(train.get(), settings.train()), wholePart(test.get(), settings.test()));
    }
    boolean ofFiles = !Folders.files(folder, CLASS_FILE).isEmpty();
    List<List<Case>> classes = read(folder, ofFiles ? rowsNeeded() : Integer.MAX_VALUE);
    Division division = new Division(folder, settings, ofFiles && Division.suitsQuickDraw(classes));
    List<Parts> parts = classes.stream().map(division::divide).toList();
    return new Parts(
        inTurn(folder, parts.stream().map(each -> each.train().all()).toList()),
        inTurn(folder, parts.stream().map(each -> each.test().all()).toList()));
  }

  @Override
  public Cases unseen(boolean labelled) {
    Path from = partFolder("test").or(() -> partFolder("val")).orElse(folder);
    if (groupsIn(from).isEmpty()) {
      return new LooseFiles(from, reading).unseen(labelled);
    }
    return new Cases(from, read(from, Integer.MAX_VALUE).stream().flatMap(List::stream).toList());
  }

  private int rowsNeeded() {
    return Stream.of(Split.values())
        .mapToInt(
            split -> reading.settings().of(split).range().map(RowRange::stop).orElse(USUAL_ROWS))
        .max()
        .orElseThrow();
  }

  private Optional<Path> partFolder(String name) {
    Pattern names = Pattern.compile("(?i)" + name + "(ing|id|idation)?");
    return Folders.subfolders(folder).stream()
        .filter(each -> names.matcher(Folders.name(each)).matches())
        .findFirst();
  }

  private Cases wholePart(Path from, CaseSettings.Part part) {
    int rows = part.range().map(RowRange::stop).orElse(Integer.MAX_VALUE);
    return inTurn(from, read(from, rows).stream().map(part::within).toList());
  }

  private List<List<Case>> read(Path from, int rows) {
    Map<String, List<Path>> groups = groupsIn(from);
    List<String> wanted = reading.settings().classes();
    List<List<Case>> classes = new ArrayList<>();
    for (String name : wanted.isEmpty() ? groups.keySet() : wanted) {
      List<Path> files = groups.get(name);
      if (files == null && reading.trainedShape().isEmpty()) {
        throw new BadInputException(
            from
                + ": has no file or folder for the class '"
                + name
                + "'"
                + Spelling.nearest(name, groups.keySet())
                    .map(near -> "; the nearest is '" + near + "'")
                    .orElse(""));
      } else if (files != null) {
        classes.add(reading.casesIn(files, Optional.of(name), rows));
        Reading.requireOneShape(files.getFirst(), classes.getFirst(), classes.getLast());
      }
    }
    return classes;
  }

  private static Map<String, List<Path>> groupsIn(Path folder) {
    Map<String, List<Path>> groups = new TreeMap<>(Folders.NATURAL_ORDER);
    // Bitmaps sort after the strokes of the same class, and replace them.
    for (Path file : Folders.files(folder, CLASS_FILE)) {
      groups.put(DOWNLOAD_PREFIX.matcher(Folders.stem(file)).replaceFirst(""), List.of(file));
    }
    if (groups.isEmpty()) {
      Folders.subfolders(folder)
          .forEach(each -> groups.put(Folders.name(each), Folders.pictures(each)));
      groups.values().removeIf(List::isEmpty);
    }
    return groups;
  }

  /** One case of each class in turn, so that any stretch of the cases has them all. */
  private static Cases inTurn(Path origin, List<List<Case>> classes) {
    int longest = classes.stream().mapToInt(List::size).max().orElse(0);
    return new Cases(
        origin,
        IntStream.range(0, longest)
            .boxed()
            .flatMap(
                row ->
                    classes.stream().filter(each -> row < each.size()).map(each -> each.get(row)))
            .toList());
  }
}
