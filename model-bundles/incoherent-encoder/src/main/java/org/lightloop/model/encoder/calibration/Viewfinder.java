package org.lightloop.model.encoder.calibration;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.report.Figure;
import org.lightloop.model.encoder.bench.Alignment;
import org.lightloop.model.encoder.bench.Cells;
import org.lightloop.model.encoder.bench.Frames;
import org.lightloop.model.encoder.bench.Optics;
import org.lightloop.model.encoder.bench.Tap;

/** Captures inputs as the first LCD sees them: the mean of the aligned copies, where lit is 1. */
final class Viewfinder {
  /** Unbinned frames are large, so a measurement takes only a few. */
  private static final int FRAMES_AT_ONCE = 16;

  static final List<String> PREREQUISITES = List.of(Lcds.KIND, AlignmentCalibrator.KIND);

  private final CalibrationBench bench;
  private final Lcds lcds;
  private final Alignment alignment;

  Viewfinder(CalibrationBench bench) {
    this.bench = bench;
    lcds = Lcds.from(bench.earlier(Lcds.KIND));
    alignment = AlignmentCalibrator.read(bench.earlier(AlignmentCalibrator.KIND));
  }

  int side() {
    return bench.measure(0, devices -> lcds.clear(devices, 0).layout().side());
  }

  /**
   * One picture for each of {@code inputs}, which {@code take} puts before the first monitor. A
   * full field takes one exposure more.
   */
  List<float[]> capture(List<float[]> inputs, BiFunction<Optics, List<float[]>, Frames> take) {
    List<float[]> pictures = new ArrayList<>();
    for (int from = 0; from < inputs.size(); from += FRAMES_AT_ONCE) {
      List<float[]> some = inputs.subList(from, Math.min(inputs.size(), from + FRAMES_AT_ONCE));
      pictures.addAll(merged(some.size(), optics -> take.apply(optics, some)));
    }
    float[] lit =
        merged(
                1,
                optics ->
                    optics.expose(
                        List.of(TestPatterns.uniform(optics.layout().side(), 1)), Tap.FIRST_LCD))
            .getFirst();
    return pictures.stream()
        .map(counts -> Rows.make(counts.length, at -> counts[at] / Math.max(1, lit[at])))
        .toList();
  }

  private List<float[]> merged(int exposures, Function<Optics, Frames> take) {
    return bench.measure(
        exposures,
        devices -> {
          Optics optics = lcds.clear(devices, 0);
          optics.resolvePixels();
          return take.apply(optics).unclipped().stream()
              .map(frame -> merge(frame, optics.layout().first()))
              .toList();
        });
  }

  private float[] merge(float[] frame, Cells cells) {
    int side = cells.weightsAcross();
    float[] sum = new float[side * side];
    for (int cell = 0; cell < cells.count(); cell++) {
      for (int row = 0; row < side; row++) {
        int from =
            cells.pixel(
                cell,
                Cells.MARGIN + alignment.down(cell) + row,
                Cells.MARGIN + alignment.right(cell));
        for (int column = 0; column < side; column++) {
          sum[row * side + column] += frame[from + column];
        }
      }
    }
    return sum;
  }

  static Figure.Picture picture(float[] square) {
    int side = (int) Math.sqrt(square.length);
    return new Figure.Picture(side, side, square, Figure.Palette.INTENSITY);
  }
}
