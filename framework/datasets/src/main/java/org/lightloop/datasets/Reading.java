package org.lightloop.datasets;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.NumberType;

/**
 * Turns arrays into samples and labels.
 *
 * @param trainedShape the shape that inputs must have, when they are for a trained network
 */
record Reading(DataFiles files, CaseSettings settings, Optional<List<Integer>> trainedShape) {
  /** A flat row of bytes is a square picture if it is at least this wide, as Quick, Draw!'s are. */
  private static final int LEAST_FLAT_SIDE = 8;

  /** Rows of 784 are pictures whatever their type. */
  private static final int MNIST_SIDE = 28;

  /** The cases in some files, which must agree in shape. */
  List<Case> casesIn(List<Path> paths, Optional<String> label, int most) {
    List<Case> cases = new ArrayList<>();
    for (int index = 0; index < paths.size() && cases.size() < most; index++) {
      Path file = paths.get(index);
      DataArray array = files.readFirst(file, most);
      if (Folders.isPicture(file) && array.shape().size() == 2) {
        List<Integer> one = List.of(1, array.shape().get(0), array.shape().get(1));
        array = new DataArray(array.type(), one, array.bytes());
      }
      if (array.length() == 0) {
        throw new BadInputException(file + ": holds no cases");
      }
      inputs(file.toString(), array).forEach(sample -> cases.add(Case.of(sample, label)));
      requireOneShape(file, cases, cases);
    }
    return cases;
  }

  /**
   * Refuses {@code file} if the last of {@code cases} differs from the first of {@code earlier}.
   */
  static void requireOneShape(Path file, List<Case> earlier, List<Case> cases) {
    if (!earlier.isEmpty() && !cases.isEmpty()) {
      List<Integer> expected = earlier.getFirst().input().shape();
      List<Integer> found = cases.getLast().input().shape();
      if (!found.equals(expected)) {
        throw new BadInputException(
            "%s: has cases of shape %s, and the files before it %s; application.cases.size resizes pictures"
                .formatted(file, found, expected));
      }
    }
  }

  List<Sample> inputs(String origin, DataArray array) {
    List<Integer> shape =
        trainedShape.map(wanted -> fitted(array, wanted)).orElseGet(() -> rowShape(array));
    List<Sample> samples = cut(origin, array, shape);
    if (trainedShape.isPresent()
        && !samples.isEmpty()
        && !samples.getFirst().shape().equals(trainedShape.get())) {
      throw new BadInputException(
          "%s: has shape %s, and the network was trained on cases of shape %s"
              .formatted(origin, array.shape(), trainedShape.get()));
    }
    return samples;
  }

  List<Sample> images(String origin, DataArray array) {
    if (rowShape(array).size() != 2) {
      throw new BadInputException(
          origin + ": pictures have shape [cases, height, width], not " + array.shape());
    }
    return cut(origin, array, rowShape(array));
  }

  /** The trained shape, if the array is one such case or many, flat or not. */
  private static List<Integer> fitted(DataArray array, List<Integer> wanted) {
    List<List<Integer>> forms = List.of(squeezed(wanted), List.of(Sample.lengthOf(wanted)));
    return forms.contains(squeezed(array.shape())) || forms.contains(rowShape(array))
        ? wanted
        : rowShape(array);
  }

  private static List<Integer> rowShape(DataArray array) {
    List<Integer> shape = squeezed(array.shape().stream().skip(1).toList());
    int side = (int) Math.sqrt(shape.getFirst());
    boolean flatPicture =
        shape.equals(List.of(side * side))
            && (side == MNIST_SIDE
                || (side >= LEAST_FLAT_SIDE && array.type() == NumberType.UINT8));
    return flatPicture ? List.of(side, side) : shape;
  }

  private static List<Integer> squeezed(List<Integer> shape) {
    List<Integer> sides = shape.stream().filter(side -> side != 1).toList();
    return sides.isEmpty() ? List.of(1) : sides;
  }

  private List<Sample> cut(String origin, DataArray array, List<Integer> shape) {
    int length = Sample.lengthOf(shape);
    if (length == 0) {
      throw new BadInputException(origin + ": its cases are empty, with shape " + array.shape());
    }
    ValueRange range = ValueRange.of(origin, array);
    float scale = shape.size() < 2 ? 1 : (float) (1 / range.white(settings.fullScale()));
    return IntStream.range(0, array.length() / length)
        .mapToObj(row -> new Sample(array, row * length, shape, scale))
        .map(
            sample ->
                shape.size() == 2 ? settings.size().map(sample::resized).orElse(sample) : sample)
        .toList();
  }

  /** Whole numbers, or one-hot rows; named if the settings give names. */
  List<String> labels(String origin, DataArray array) {
    ValueRange range = ValueRange.of(origin, array);
    int width = Sample.lengthOf(array.shape().stream().skip(1).toList());
    if (!range.whole() || width == 0) {
      throw new BadInputException(origin + ": labels must be whole numbers");
    }
    Map<Long, String> names = new HashMap<>();
    return IntStream.range(0, array.length() / width)
        .mapToLong(
            row -> width == 1 ? (long) array.real(row) : hotColumn(origin, array, row, width))
        .mapToObj(number -> names.computeIfAbsent(number, _ -> className(origin, number)))
        .toList();
  }

  private static int hotColumn(String origin, DataArray array, int row, int width) {
    int[] lit = IntStream.range(0, width).filter(at -> array.real(row * width + at) != 0).toArray();
    if (lit.length != 1) {
      throw new BadInputException(
          origin
              + ": labels are one number or a one-hot row for each case, but its shape is "
              + array.shape());
    }
    return lit[0];
  }

  /** The next number after the named classes keeps its digits: it may mark anomalies. */
  String className(String origin, long number) {
    List<String> names = settings.classes();
    if (!names.isEmpty() && (number < 0 || number > names.size())) {
      throw new BadInputException(
          origin
              + ": has the label "
              + number
              + ", but application.cases.classes names only "
              + names.size()
              + " classes, from 0");
    }
    return number >= 0 && number < names.size() ? names.get((int) number) : Long.toString(number);
  }

  static void requireEqualLength(String origin, int rows, String other, int otherRows) {
    if (rows != otherRows) {
      throw new BadInputException(
          origin
              + ": unequal lengths: it has "
              + rows
              + " rows, and "
              + other
              + " has "
              + otherRows);
    }
  }
}
