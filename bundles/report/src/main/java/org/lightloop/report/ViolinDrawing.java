package org.lightloop.report;

import java.util.Arrays;
import java.util.List;
import org.lightloop.api.report.Figure;

/**
 * Draws violins as inline SVG: a Gaussian kernel density, the middle half as a bar, and the median.
 */
final class ViolinDrawing {
  private static final int WIDTH = 420;
  private static final int LEFT = 44;
  private static final int TOP = 8;
  private static final int BOTTOM = 250;
  private static final int POINTS = 40;
  private static final int COLOURS = 10;

  private ViolinDrawing() {}

  static void add(Markup page, Figure.Violins violins) {
    List<Figure.Distribution> shown = violins.distributions();
    Axis up =
        Axis.covering(
            shown.stream()
                .flatMapToDouble(each -> Arrays.stream(each.values()))
                .summaryStatistics());
    page.add("<svg viewBox=\"0 0 %d 280\" role=\"img\" aria-label=\"%s\">", WIDTH, violins.title());
    for (long tick = up.first(); tick <= up.last(); tick++) {
      page.add(
          "<line y1=\"%1$.1f\" y2=\"%1$.1f\" x1=\"%2$d\" x2=\"%3$d\"/><text y=\"%1$.1f\" x=\"%2$d\""
              + " dx=\"-6\" dy=\"4\" text-anchor=\"end\">%4$s</text>",
          y(up, up.valueAt(tick)), LEFT, WIDTH, up.labelAt(tick));
    }
    double slot = (double) (WIDTH - LEFT) / shown.size();
    for (int index = 0; index < shown.size(); index++) {
      double centre = LEFT + (index + 0.5) * slot;
      page.add(
          "<text x=\"%.1f\" y=\"%d\" dy=\"18\" text-anchor=\"middle\">%s</text>",
          centre, BOTTOM, shown.get(index).name());
      if (shown.get(index).values().length > 0) {
        addViolin(page, up, shown.get(index), centre, 0.42 * slot, index % COLOURS);
      }
    }
    page.add("</svg>");
  }

  private static void addViolin(
      Markup page, Axis up, Figure.Distribution spread, double centre, double reach, int colour) {
    double least = spread.quantile(0);
    double range = spread.quantile(1) - least;
    double bandwidth = Math.max(range, 1e-9) * 0.25 * Math.pow(spread.values().length, -0.2);
    double[] density = new double[POINTS + 1];
    Arrays.setAll(
        density,
        i ->
            Arrays.stream(spread.values())
                .map(
                    value ->
                        Math.exp(
                            -0.5 * Math.pow((least + range * i / POINTS - value) / bandwidth, 2)))
                .sum());
    double scale = reach / Arrays.stream(density).max().orElseThrow();
    page.add("<path class=\"s%d violin\" d=\"", colour);
    for (int step = 0; step <= 2 * POINTS + 1; step++) {
      int i = Math.min(step, 2 * POINTS + 1 - step);
      page.add(
          step == 0 ? "M%.1f %.1f" : "L%.1f %.1f",
          centre + (step == i ? scale : -scale) * density[i],
          y(up, least + range * i / POINTS));
    }
    page.add(
        "Z\"/><path class=\"s%1$d dots\" d=\"M%2$.1f %3$.1fV%4$.1f\"/><path class=\"s%1$d\""
            + " d=\"M%2$.1f %5$.1fm-9 0h18\"/>",
        colour,
        centre,
        y(up, spread.quantile(0.25)),
        y(up, spread.quantile(0.75)),
        y(up, spread.quantile(0.5)));
  }

  private static double y(Axis up, double value) {
    return BOTTOM - (BOTTOM - TOP) * up.place(value);
  }
}
