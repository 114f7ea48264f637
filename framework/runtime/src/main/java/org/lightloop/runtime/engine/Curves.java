package org.lightloop.runtime.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.api.data.Floats;
import org.lightloop.api.report.Figure;
import org.lightloop.api.tensor.RunState;

/** A phase's curves, as means over at most {@value #POINTS} equal stretches of its steps. */
final class Curves {
  private static final int POINTS = 250;

  private final Leg leg;
  private final RunState state;
  private final int points;
  private final Map<String, Floats> open = new HashMap<>();

  Curves(Leg leg, RunState root) {
    this.leg = leg;
    this.state = root.scope("engine/curves/" + leg.name().replace('/', ' '));
    this.points = (int) Math.min(POINTS, leg.steps());
  }

  void add(String curve, long step, double value) {
    Floats table = open.computeIfAbsent(curve, name -> state.array(name, 2, points).floats());
    int point = (int) ((step + 0.5) / leg.steps() * points);
    table.add(points + point, 1);
    table.add(point, (float) ((value - table.get(point)) / table.get(points + point)));
  }

  List<Figure> charts() {
    return series().stream()
        .<Figure>map(
            curve ->
                new Figure.Chart(
                    leg.name() + ": " + curve.name(), "samples", curve.name(), List.of(curve)))
        .toList();
  }

  /** A copy that outlives the state. */
  Stream<Map<String, Object>> toJson() {
    return series().stream()
        .map(
            curve ->
                Map.of(
                    "phase",
                    leg.name(),
                    "name",
                    curve.name(),
                    "samples",
                    leg.samples(),
                    "x",
                    curve.x(),
                    "y",
                    curve.y()));
  }

  private List<Figure.Series> series() {
    List<Figure.Series> all = new ArrayList<>();
    state
        .arrays()
        .forEach(
            (curve, array) -> {
              Floats table = array.floats();
              int[] filled =
                  IntStream.range(0, points).filter(i -> table.get(points + i) > 0).toArray();
              double[] x =
                  Arrays.stream(filled)
                      .mapToDouble(i -> (i + 1.0) * leg.samples() / points)
                      .toArray();
              double[] y = Arrays.stream(filled).mapToDouble(table::get).toArray();
              all.add(new Figure.Series(curve, x, y, true));
            });
    return all;
  }
}
