package org.lightloop.model.encoder.calibration;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;

/** The arrays of a recorded file, with messages that name the file. */
final class RecordedArrays {
  private final Path file;
  private final Map<String, DataArray> arrays;

  RecordedArrays(Path file, DataFiles files) {
    this.file = file;
    this.arrays = files.readAll(file);
  }

  /** One row for each index of the first axis. {@code setting} is the one that gave the key. */
  List<float[]> rows(String setting, String key) {
    DataArray array =
        arrays.get(key.isEmpty() && arrays.size() == 1 ? arrays.keySet().iterator().next() : key);
    if (array == null) {
      throw refusal(
          "it has no array '%s'; set %s to one of %s"
              .formatted(key, setting, String.join(", ", new TreeSet<>(arrays.keySet()))));
    }
    if (array.type().isComplex() || array.shape().isEmpty() || array.length() == 0) {
      throw refusal(
          "'%s' must hold rows of real numbers, and is %s of shape %s"
              .formatted(key, array.type(), array.shape()));
    }
    List<float[]> rows = Rows.split(array.toFloats(), array.shape().getFirst());
    for (int row = 0; row < rows.size(); row++) {
      for (float value : rows.get(row)) {
        if (!Float.isFinite(value)) {
          throw refusal("row %d of '%s' holds %s".formatted(row, key, value));
        }
      }
    }
    return rows;
  }

  /** Two arrays of the same shape, with at least {@code least} rows. */
  Pairs pairs(String x, String y, int least) {
    Pairs pairs = new Pairs(rows("x", x), rows("y", y));
    if (pairs.x().size() != pairs.y().size() || pairs.neurons() != pairs.y().getFirst().length) {
      throw refusal(
          "'%s' has %d rows of %d, and '%s' has %d rows of %d"
              .formatted(
                  x,
                  pairs.x().size(),
                  pairs.neurons(),
                  y,
                  pairs.y().size(),
                  pairs.y().getFirst().length));
    }
    if (pairs.x().size() < least) {
      throw refusal(
          "the fit needs at least %d rows, and '%s' has %d".formatted(least, x, pairs.x().size()));
    }
    return pairs;
  }

  /** Runs a fit, and puts the file's name before any complaint of it. */
  <T> T naming(Supplier<T> fit) {
    try {
      return fit.get();
    } catch (BadInputException e) {
      throw new BadInputException(file + ": " + e.getMessage(), e);
    }
  }

  /** The side of the square pictures that {@code rows} are. */
  int side(List<float[]> rows, String key) {
    int side = (int) Math.sqrt(rows.getFirst().length);
    List<Integer> shape =
        key.isEmpty() ? List.of() : Objects.requireNonNull(arrays.get(key)).shape();
    if (side * side != rows.getFirst().length
        || side < 2
        || (shape.size() == 3 && shape.get(1) != side)) {
      throw refusal("'" + key + "' must be a stack of square pictures");
    }
    return side;
  }

  BadInputException refusal(String cause) {
    return new BadInputException(file + ": " + cause);
  }
}
