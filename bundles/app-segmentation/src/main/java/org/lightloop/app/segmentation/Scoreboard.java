package org.lightloop.app.segmentation;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.api.application.Score;
import org.lightloop.api.report.Figure;

/** The metrics and figures for some patients. */
record Scoreboard(List<String> patients, List<Agreement> agreements) {
  private static final List<String> QUARTILES = List.of("min", "q1", "median", "q3", "max");

  Score score() {
    List<Figure.Distribution> spreads =
        IntStream.range(0, Agreement.METRICS.size())
            .mapToObj(
                m ->
                    new Figure.Distribution(
                        Agreement.METRICS.get(m),
                        agreements.stream().mapToDouble(each -> each.metrics()[m]).toArray()))
            .toList();
    Map<String, Double> metrics = new LinkedHashMap<>();
    spreads.forEach(
        spread ->
            metrics.put(spread.name(), Arrays.stream(spread.values()).average().orElseThrow()));
    for (int quartile = 1; quartile <= 3; quartile++) {
      metrics.put("dice_" + QUARTILES.get(quartile), spreads.getFirst().quantile(quartile / 4.0));
    }
    return new Score(
        metrics,
        List.of(
            new Figure.Violins("Spread over patients", spreads),
            overlays(),
            new Figure.Table(
                "Quartiles over patients. This is research software, not a medical device.",
                row("metric", QUARTILES.stream()),
                spreads.stream()
                    .map(
                        spread ->
                            numbers(
                                spread.name(),
                                IntStream.rangeClosed(0, 4)
                                    .mapToDouble(q -> spread.quantile(q / 4.0))
                                    .toArray()))
                    .toList()),
            new Figure.Table(
                "Each patient",
                row("patient", Agreement.METRICS.stream()),
                IntStream.range(0, patients.size())
                    .mapToObj(i -> numbers(patients.get(i), agreements.get(i).metrics()))
                    .toList())));
  }

  private Figure overlays() {
    List<Integer> ranked =
        IntStream.range(0, patients.size())
            .boxed()
            .sorted(Comparator.comparingDouble(i -> agreements.get(i).metrics()[0]))
            .toList();
    List<Integer> shown =
        IntStream.rangeClosed(0, 4)
            .mapToObj(q -> ranked.get(q * (ranked.size() - 1) / 4))
            .distinct()
            .toList();
    return new Figure.Gallery(
        "From the worst Dice to the best: green agrees, blue was missed, orange is not in the"
            + " label",
        shown.stream().map(patients::get).toList(),
        List.of(
            new Figure.PictureRow(
                "fullest slice", shown.stream().map(i -> agreements.get(i).overlay()).toList())));
  }

  private static List<String> numbers(String name, double[] values) {
    return row(
        name, Arrays.stream(values).mapToObj(value -> String.format(Locale.ROOT, "%.4f", value)));
  }

  private static List<String> row(String first, Stream<String> rest) {
    return Stream.concat(Stream.of(first), rest).toList();
  }
}
