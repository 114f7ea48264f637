package org.lightloop.launcher.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The closing words of a run. */
final class ResultTable {
  private static final List<String> ORDER = List.of("electronic", "ideal", "direct", "adapted");

  private ResultTable() {}

  /** From a completed run's state. */
  static String of(Fields state) {
    Fields result = state.object("result");
    Fields metrics = result.object("metrics");
    List<String> networks =
        Stream.concat(ORDER.stream().filter(metrics::has), metrics.names().stream())
            .distinct()
            .toList();
    List<String> columns =
        networks.stream()
            .map(metrics::object)
            .flatMap(
                scores ->
                    scores.names().stream().filter(it -> scores.values().get(it) instanceof Number))
            .distinct()
            .toList();
    List<List<String>> rows = new ArrayList<>();
    rows.add(Stream.concat(Stream.of(""), columns.stream()).toList());
    for (String network : networks) {
      Stream<String> cells = columns.stream().map(it -> cell(metrics.object(network), it));
      rows.add(Stream.concat(Stream.of(network), cells).toList());
    }
    return "\nResults on test data%s\n%s\nExposures: %s\n%s"
        .formatted(
            result.flag("simulated") ? " (simulated bench)" : "",
            PlainText.aligned(rows).indent(2),
            count(result.number("exposures")),
            state.has("report")
                ? "Report: " + state.text("report")
                : "Folder: " + state.text("folder"));
  }

  static String count(double number) {
    return String.format(Locale.ROOT, "%,d", (long) number);
  }

  private static String cell(Fields scores, String metric) {
    if (!(scores.values().get(metric) instanceof Number number)) {
      return "";
    }
    return metric.endsWith("accuracy")
        ? String.format(Locale.ROOT, "%.2f%%", 100 * number.doubleValue())
        : PlainText.inline(number);
  }
}
