package org.lightloop.model.spiking;

import java.util.List;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.Size;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.kernel.Elements;

/** Stretches a picture over the window, bilinearly, and lights the mirrors where it is bright. */
final class InputEncoding {
  private final Size source;
  private final Size window;
  private final float level;
  private final Between[] rows;
  private final Between[] columns;

  /** A place between two source pixels. */
  private record Between(int first, int second, float fraction) {}

  InputEncoding(Size source, Size window, float level) {
    this.source = source;
    this.window = window;
    this.level = level;
    rows = places(source.height(), window.height());
    columns = places(source.width(), window.width());
  }

  /** For cases of this shape, which must be grey pictures. */
  static InputEncoding of(List<Integer> shape, int side, double level) {
    if (shape.size() != 2) {
      throw new BadInputException(
          "a spiking network takes grey pictures, but each case has the shape " + shape);
    }
    return new InputEncoding(
        new Size(shape.get(0), shape.get(1)), new Size(side, side), (float) level);
  }

  private static Between[] places(int from, int to) {
    Between[] places = new Between[to];
    for (int i = 0; i < to; i++) {
      double at = Math.clamp((i + 0.5) * from / to - 0.5, 0, from - 1);
      places[i] = new Between((int) at, Math.min((int) at + 1, from - 1), (float) (at % 1));
    }
    return places;
  }

  Tensor apply(Tensor pictures) {
    int batch = pictures.size(0);
    Tensor patterns = pictures.tape().empty(batch, window.height(), window.width());
    if (source.equals(window)) {
      Cores.forEach(batch, n -> Elements.step(pictures.sample(n), level, patterns.sample(n)));
      return patterns;
    }
    Tensor widened = pictures.tape().empty(Cores.parts(batch), source.height(), window.width());
    Cores.forEachInPart(
        batch,
        (n, part) -> {
          stretch(pictures.sample(n).toArray(), widened.sample(part), patterns.sample(n));
          Elements.step(patterns.sample(n), level, patterns.sample(n));
        });
    return patterns;
  }

  private void stretch(float[] picture, Floats widened, Floats to) {
    int width = window.width();
    for (int y = 0; y < source.height(); y++) {
      for (int x = 0; x < width; x++) {
        float left = picture[y * source.width() + columns[x].first()];
        float right = picture[y * source.width() + columns[x].second()];
        widened.set(y * width + x, left + (right - left) * columns[x].fraction());
      }
    }
    for (int y = 0; y < window.height(); y++) {
      Floats line = to.slice(y * width, width);
      Elements.affine(
          widened.slice(rows[y].first() * width, width), 1 - rows[y].fraction(), 0, line);
      Elements.addScaled(widened.slice(rows[y].second() * width, width), rows[y].fraction(), line);
    }
  }
}
