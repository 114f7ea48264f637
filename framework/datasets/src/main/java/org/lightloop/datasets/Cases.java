package org.lightloop.datasets;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;

/**
 * Cases of one shape, in order.
 *
 * @param origin the file or folder, for messages
 */
public record Cases(Path origin, List<Case> all) {
  public Cases {
    all = List.copyOf(all);
  }

  public int size() {
    return all.size();
  }

  public Cases select(int[] indices) {
    return new Cases(origin, IntStream.of(indices).mapToObj(all::get).toList());
  }

  public List<Integer> inputShape() {
    return all.getFirst().input().shape();
  }

  public List<float[]> inputs() {
    return all.stream().map(each -> each.input().values()).toList();
  }

  /** The inputs as one batch, each changed by {@code change}. */
  public Tensor onTape(Tape tape, UnaryOperator<float[]> change) {
    Tensor batch =
        tape.empty(
            Stream.concat(Stream.of(size()), inputShape().stream()).mapToInt(n -> n).toArray());
    for (int index = 0; index < size(); index++) {
      batch.sample(index).copyFrom(change.apply(all.get(index).input().values()));
    }
    return batch;
  }

  /** The labels that occur, with numbers in their own order. */
  public List<String> classes() {
    return all.stream()
        .flatMap(each -> each.label().stream())
        .distinct()
        .sorted(Folders.NATURAL_ORDER)
        .toList();
  }

  /**
   * Each case's label.
   *
   * @throws BadInputException if there are none
   */
  public List<String> labels() {
    return all.stream().map(each -> each.label().orElseThrow(() -> lacks("labels"))).toList();
  }

  /**
   * Each case's place in {@code classes}.
   *
   * @throws BadInputException if a label is missing or is none of them
   */
  public int[] classIndices(List<String> classes) {
    Map<String, Integer> places = new HashMap<>();
    classes.forEach(name -> places.put(name, places.size()));
    int[] indices = new int[size()];
    List<String> labels = labels();
    for (int index = 0; index < indices.length; index++) {
      indices[index] = places.getOrDefault(labels.get(index), -1);
      if (indices[index] < 0) {
        throw new BadInputException(
            "%s: the label '%s' is not among the classes of the training data, %s"
                .formatted(origin, labels.get(index), classes));
      }
    }
    return indices;
  }

  public boolean hasAngles() {
    return all.stream().map(Case::angle).allMatch(OptionalDouble::isPresent);
  }

  /**
   * Each case's angle, in degrees.
   *
   * @throws BadInputException if there are none
   */
  public double[] angles() {
    return all.stream()
        .mapToDouble(each -> each.angle().orElseThrow(() -> lacks("angles")))
        .toArray();
  }

  /**
   * Each case's picture.
   *
   * @throws BadInputException if there are none
   */
  public List<Sample> images() {
    return all.stream().map(each -> each.image().orElseThrow(() -> lacks("images"))).toList();
  }

  private BadInputException lacks(String key) {
    return new BadInputException(
        "%s: found no %s; in an npz file, name their array with application.cases.train.%s and application.cases.test.%s"
            .formatted(origin, key, key, key));
  }
}
