package org.lightloop.report;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.lightloop.api.report.Figure;

/** Draws a chart as inline SVG. */
final class ChartDrawing {
  private static final int WIDTH = 420;
  private static final int HEIGHT = 280;
  private static final int LEFT = 68;
  private static final int RIGHT = WIDTH - 14;
  private static final int TOP = 8;
  private static final int BOTTOM = HEIGHT - 42;
  private static final int COLOURS = 10;
  private static final int MOST_LINE_POINTS = 400;
  private static final int MOST_DOTS = 5000;

  private final Figure.Chart chart;
  private final List<Figure.Series> shown;
  private final Axis across;
  private final Axis up;

  ChartDrawing(Figure.Chart chart) {
    this.chart = chart;
    this.shown = chart.series().stream().map(ChartDrawing::thinned).toList();
    this.across = axisOf(Figure.Series::x);
    this.up = axisOf(Figure.Series::y);
  }

  private Axis axisOf(Function<Figure.Series, double[]> values) {
    return Axis.covering(
        shown.stream().map(values).flatMapToDouble(Arrays::stream).summaryStatistics());
  }

  /** The finite points. A long line is averaged in stretches, and a large cloud is sampled. */
  private static Figure.Series thinned(Figure.Series series) {
    int[] finite =
        IntStream.range(0, series.x().length)
            .filter(at -> Double.isFinite(series.x()[at]) && Double.isFinite(series.y()[at]))
            .toArray();
    int stride =
        Math.max(1, Math.ceilDiv(finite.length, series.joined() ? MOST_LINE_POINTS : MOST_DOTS));
    int averaged = series.joined() ? stride : 1;
    UnaryOperator<double[]> thin =
        values ->
            IntStream.iterate(0, from -> from < finite.length, from -> from + stride)
                .mapToDouble(
                    from ->
                        Arrays.stream(finite, from, Math.min(from + averaged, finite.length))
                            .mapToDouble(at -> values[at])
                            .average()
                            .orElseThrow())
                .toArray();
    return new Figure.Series(
        series.name(), thin.apply(series.x()), thin.apply(series.y()), series.joined());
  }

  void addTo(Markup page) {
    page.add(
        "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s\">", WIDTH, HEIGHT, chart.title());
    addAxes(page);
    for (int index = 0; index < shown.size(); index++) {
      addSeries(page, shown.get(index), index % COLOURS);
    }
    page.add("</svg>");
    if (shown.size() > 1) {
      page.add("<ul class=\"legend\">");
      for (int index = 0; index < shown.size(); index++) {
        page.add("<li><i class=\"s%d\"></i>%s</li>", index % COLOURS, shown.get(index).name());
      }
      page.add("</ul>");
    }
  }

  private void addAxes(Markup page) {
    for (long tick = across.first(); tick <= across.last(); tick++) {
      page.add(
          "<line x1=\"%1$.1f\" x2=\"%1$.1f\" y1=\"%2$d\" y2=\"%3$d\"/><text x=\"%1$.1f\" y=\"%3$d\""
              + " dy=\"16\" text-anchor=\"middle\">%4$s</text>",
          x(across.valueAt(tick)), TOP, BOTTOM, across.labelAt(tick));
    }
    for (long tick = up.first(); tick <= up.last(); tick++) {
      page.add(
          "<line y1=\"%1$.1f\" y2=\"%1$.1f\" x1=\"%2$d\" x2=\"%3$d\"/><text y=\"%1$.1f\" x=\"%2$d\""
              + " dx=\"-6\" dy=\"4\" text-anchor=\"end\">%4$s</text>",
          y(up.valueAt(tick)), LEFT, RIGHT, up.labelAt(tick));
    }
    page.add(
        "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%s</text>",
        (LEFT + RIGHT) / 2, HEIGHT - 6, chart.xLabel());
    page.add(
        "<text transform=\"translate(8 %d) rotate(-90)\" text-anchor=\"middle\">%s</text>",
        (TOP + BOTTOM) / 2, chart.yLabel());
  }

  private void addSeries(Markup page, Figure.Series series, int colour) {
    boolean line = series.joined() && series.x().length > 1;
    page.add("<path class=\"s%d %s\" d=\"", colour, line ? "" : "dots");
    for (int at = 0; at < series.x().length; at++) {
      // A stroke of no length with round caps is a dot.
      String command = !line ? "M%.1f %.1fh0" : at == 0 ? "M%.1f %.1f" : "L%.1f %.1f";
      page.add(command, x(series.x()[at]), y(series.y()[at]));
    }
    page.add("\"><title>%s</title></path>", series.name());
  }

  private double x(double value) {
    return LEFT + (RIGHT - LEFT) * across.place(value);
  }

  private double y(double value) {
    return BOTTOM - (BOTTOM - TOP) * up.place(value);
  }
}
