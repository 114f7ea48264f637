package org.lightloop.datasets;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.application.Split;
import org.lightloop.api.data.DataArray;

/** Finds one split's arrays among a file's keys, and joins their rows into cases. */
record ArrayTable(
    Path file,
    Map<String, DataArray> arrays,
    Split split,
    CaseSettings.Part part,
    Reading reading) {
  private static final Pattern SPLIT_MARK =
      Pattern.compile("^(train|test|val)(?:ing|id|idation)?[-_]|[-_](train|test|val)$");
  private static final List<String> INPUTS = List.of("latents", "inputs", "x", "data", "images");
  private static final List<String> LABELS = List.of("labels", "label", "y", "targets");
  private static final List<String> IMAGES = List.of("images");
  private static final List<String> ANGLES = List.of("angles", "angle");

  /** The newest layout of the files that {@code encode} writes. */
  private static final int FORMAT = 1;

  private static final String FORMAT_KEY = "lightloop_format";

  static boolean namesLabels(String key) {
    return LABELS.contains(roleOf(key)) && !key.equalsIgnoreCase("y");
  }

  private static String roleOf(String key) {
    return SPLIT_MARK.matcher(key.toLowerCase(Locale.ROOT)).replaceFirst("");
  }

  /** Whether the settings or the keys set this split's inputs apart. */
  boolean isMarked() {
    return part.inputs().isPresent() || !markedKeys().isEmpty();
  }

  private List<String> markedKeys() {
    String word = split.name().toLowerCase(Locale.ROOT);
    return arrays.keySet().stream()
        .filter(
            key ->
                SPLIT_MARK
                    .matcher(key.toLowerCase(Locale.ROOT))
                    .results()
                    .anyMatch(mark -> mark.group().contains(word)))
        .toList();
  }

  private List<String> ownKeys() {
    return (markedKeys().isEmpty() ? arrays.keySet() : markedKeys())
        .stream().filter(key -> !key.startsWith("lightloop_")).sorted().toList();
  }

  String inputKey() {
    List<String> others =
        ownKeys().stream()
            .filter(key -> !LABELS.contains(roleOf(key)) && !ANGLES.contains(roleOf(key)))
            .filter(key -> !part.labels().equals(Optional.of(key)))
            .toList();
    // Latent vectors lie beside their pictures, and a trained network wants just one of the two.
    boolean pictures = reading.trainedShape().filter(shape -> shape.size() > 1).isPresent();
    return key(part.inputs(), pictures ? INPUTS.subList(1, INPUTS.size()) : INPUTS)
        .or(() -> others.size() == 1 ? Optional.of(others.getFirst()) : Optional.empty())
        .orElseThrow(
            () ->
                new BadInputException(
                    "%s: choose the inputs with application.cases.%s.inputs; its keys are %s"
                        .formatted(file, split.name().toLowerCase(Locale.ROOT), arrays.keySet())));
  }

  private Optional<String> key(Optional<String> named, List<String> usual) {
    return named.or(
        () ->
            usual.stream()
                .flatMap(role -> ownKeys().stream().filter(key -> roleOf(key).equals(role)))
                .findFirst());
  }

  private DataArray array(String key) {
    DataArray array = arrays.get(key);
    if (array == null) {
      throw new BadInputException(
          file + ": the key '" + key + "' is missing; its keys are " + arrays.keySet());
    }
    return array;
  }

  List<Case> cases(boolean annotated) {
    DataArray format = arrays.get(FORMAT_KEY);
    if (format != null && (format.length() != 1 || format.real(0) > FORMAT)) {
      throw new BadInputException(
          file + ": was written by a newer Lightloop; this one reads format " + FORMAT);
    }
    List<Sample> inputs = reading.inputs(origin(inputKey()), array(inputKey()));
    if (!annotated) {
      return inputs.stream().map(input -> Case.of(input, Optional.empty())).toList();
    }
    int rows = inputs.size();
    if (rows % part.sweep().orElse(1) != 0) {
      throw new BadInputException(
          origin(inputKey())
              + ": its "
              + rows
              + " rows are not whole sweeps of "
              + part.sweep().orElse(1));
    }
    Optional<List<String>> labels = column(key(part.labels(), LABELS), rows, reading::labels);
    Optional<List<Sample>> images =
        column(
            key(part.images(), IMAGES).filter(key -> !key.equals(inputKey())),
            rows,
            reading::images);
    Optional<List<Double>> angles = column(key(part.angles(), ANGLES), rows, ArrayTable::numbers);
    return IntStream.range(0, rows)
        .mapToObj(
            row ->
                new Case(
                    inputs.get(row),
                    labels
                        .map(all -> all.get(row))
                        .or(
                            () ->
                                part.sweep()
                                    .map(
                                        length ->
                                            reading.className(file.toString(), row / length))),
                    images.map(all -> all.get(row)),
                    angles
                        .map(all -> OptionalDouble.of(all.get(row)))
                        .or(() -> part.sweep().map(_ -> OptionalDouble.of(part.position(row))))
                        .orElse(OptionalDouble.empty())))
        .toList();
  }

  private <T> Optional<List<T>> column(
      Optional<String> found, int rows, BiFunction<String, DataArray, List<T>> read) {
    return found.map(
        key -> {
          List<T> column = read.apply(origin(key), array(key));
          Reading.requireEqualLength(origin(key), column.size(), "'" + inputKey() + "'", rows);
          return column;
        });
  }

  private static List<Double> numbers(String origin, DataArray array) {
    ValueRange.of(origin, array);
    return IntStream.range(0, array.length()).mapToObj(array::real).toList();
  }

  private String origin(String key) {
    return file + ", array '" + key + "'";
  }
}
