package org.lightloop.launcher.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "compare", description = "Set completed runs side by side in one report.")
final class CompareCommand extends SimpleCommand {
  @Parameters(arity = "1..*", paramLabel = "RUN", description = "A run's folder or id.")
  List<String> runs = new ArrayList<>();

  @Option(names = "--metric", paramLabel = "NAME", description = "By default, the runs' first.")
  @Nullable String metric;

  @Option(names = "--out", paramLabel = "FILE.html", description = "By default, in the home.")
  @Nullable String out;

  CompareCommand() {
    super("run/compare", Access.BRIEF);
  }

  @Override
  void fill(Map<String, @Nullable Object> request) {
    request.put("runs", runs);
    request.put("metric", metric);
    request.put("out", out);
  }

  @Override
  String describe(Object reply) {
    Fields fields = Fields.of(reply);
    return "%s on test data%s\n%s\n%sReport: %s"
        .formatted(
            fields.text("metric"),
            fields.flag("simulated") ? " (with simulated results)" : "",
            PlainText.of(fields.list("designs")),
            fields.flag("same_data") ? "" : "The runs do not all have the same data.\n",
            fields.text("report"));
  }
}
