package org.lightloop.runtime.engine;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.lightloop.api.data.Floats;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Stage;
import org.lightloop.api.report.Figure;
import org.lightloop.api.tensor.Recording;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tensor;

/** Each stage's output for the first few test cases, by its twin and on the bench. */
final class StageViews {
  private static final int CASES = 3;

  private final RunState state;

  StageViews(Variant variant, RunState root) {
    state = root.scope("engine/views/" + variant.label());
  }

  /** Keeps both outputs for one input as 8-bit pictures on a shared scale. */
  void keep(Stage stage, Tensor twin, Tensor bench) {
    int[] shape = bench.shape();
    Plane drawn = Plane.of(shape);
    int width = drawn.width();
    int pixels = drawn.pixels();
    for (int sample = 0; sample < Math.min(CASES, shape[0]); sample++) {
      List<Floats> planes =
          List.of(twin.sample(sample).slice(0, pixels), bench.sample(sample).slice(0, pixels));
      var range =
          planes.stream()
              .flatMapToDouble(plane -> IntStream.range(0, pixels).mapToDouble(plane::get))
              .summaryStatistics();
      double low = Math.min(0, range.getMin());
      for (Floats plane : planes) {
        ByteBuffer row =
            ByteBuffer.allocate(Integer.BYTES + drawn.size().pixels())
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(width);
        for (int i = 0; i < pixels; i++) {
          row.put((byte) Math.round(255 * (plane.get(i) - low) / (range.getMax() - low)));
        }
        state.recording(stage.name()).append(row.array());
      }
    }
  }

  /** One row for each stage; empty if nothing was kept. */
  Optional<Figure> gallery(String title, Network network) {
    List<Figure.PictureRow> rows = new ArrayList<>();
    Map<String, Recording> kept = state.recordings();
    for (Stage stage : network.stages()) {
      Recording views = kept.get(stage.name());
      if (views != null) {
        rows.add(
            new Figure.PictureRow(
                stage.name(),
                IntStream.range(0, views.size()).mapToObj(i -> picture(views.row(i))).toList()));
      }
    }
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    List<String> columns =
        IntStream.range(0, rows.getFirst().pictures().size())
            .mapToObj(i -> "case " + (i / 2 + 1) + (i % 2 == 0 ? ", twin" : ", bench"))
            .toList();
    return Optional.of(new Figure.Gallery(title, columns, rows));
  }

  private static Figure.Picture picture(byte[] row) {
    ByteBuffer bytes = ByteBuffer.wrap(row).order(ByteOrder.LITTLE_ENDIAN);
    int width = bytes.getInt();
    float[] values = new float[bytes.remaining()];
    for (int i = 0; i < values.length; i++) {
      values[i] = Byte.toUnsignedInt(bytes.get()) / 255f;
    }
    return new Figure.Picture(values.length / width, width, values, Figure.Palette.INTENSITY);
  }
}
