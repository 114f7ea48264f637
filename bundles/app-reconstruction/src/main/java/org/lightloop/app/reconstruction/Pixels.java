package org.lightloop.app.reconstruction;

import java.util.List;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.report.Figure;
import org.lightloop.datasets.Cases;

/** The outputs of a decoder. Each is named "row,column", so a trained run knows the shape. */
record Pixels(int height, int width) {
  static Pixels of(Cases cases) {
    List<Integer> shape = cases.images().getFirst().shape();
    return new Pixels(shape.get(0), shape.get(1));
  }

  static Pixels named(List<String> names) {
    int width = Integer.parseInt(names.getLast().split(",")[1]) + 1;
    return new Pixels(names.size() / width, width);
  }

  List<String> names() {
    return IntStream.range(0, height * width)
        .mapToObj(at -> at / width + "," + at % width)
        .toList();
  }

  List<Integer> shape() {
    return List.of(height, width);
  }

  void require(Cases cases) {
    if (!cases.images().stream().allMatch(image -> image.shape().equals(shape()))) {
      throw new BadInputException(
          cases.origin() + ": its images do not have the decoder's shape " + shape());
    }
  }

  Figure.Picture picture(float[] values) {
    return new Figure.Picture(height, width, values, Figure.Palette.INTENSITY);
  }
}
