package org.lightloop.launcher.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Bus;
import org.lightloop.api.control.Message;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Starts or continues a sweep, and shows it until it ends. */
@Command(name = "sweep", description = "Search over experiment keys, or continue a search.")
final class SweepCommand extends ControllerCommand {
  private static final long POLL_MILLIS = 200;

  @Parameters(paramLabel = "SWEEP.yaml|DIR", description = "A sweep file, or a sweep's folder.")
  String source = "";

  @Mixin SetOption settings = new SetOption();

  @Option(names = "--out", paramLabel = "DIR", description = "The sweep's folder.")
  @Nullable String out;

  private final Set<String> told = new HashSet<>();

  SweepCommand() {
    super(Access.LENGTHY);
  }

  @Override
  void run(Session session) throws IOException, InterruptedException {
    Fields first = Fields.of(begin(session));
    Terminal terminal = session.terminal();
    terminal.say(
        "Sweep %s in %s, of at most %s trials"
            .formatted(first.text("id"), first.text("folder"), first.text("planned")));
    BlockingQueue<Message> inbox = new LinkedBlockingQueue<>();
    String stateTopic = "lightloop/sweep/" + first.text("id") + "/state";
    try (Bus.Subscription _ = session.bus().subscribe("lightloop/run/+/+", inbox::add);
        Bus.Subscription _ = session.bus().subscribe(stateTopic, inbox::add)) {
      ProgressDisplay display = new ProgressDisplay(terminal);
      Fields state = first;
      while (state.text("status").equals("running")) {
        Message message = inbox.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
        if (message == null) {
          if (!session.isControllerAlive()) {
            throw new IllegalStateException("the controller has stopped. " + howToContinue(first));
          }
          continue;
        }
        Fields fields = Fields.parse(message.payload());
        // The broker may still hold the last state from before the sweep was continued.
        if (message.topic().equals(stateTopic)
            && fields.number("revision") >= state.number("revision")) {
          state = fields;
          tellEndedTrials(state, terminal);
        } else if (message.topic().startsWith("lightloop/run/" + state.text("run") + "/")) {
          showRun(message.topic(), fields, state, display, terminal);
        }
      }
      finish(state, terminal);
    }
  }

  private Object begin(Session session) {
    if (Files.isDirectory(Path.of(source))) {
      if (out != null || !settings.items.isEmpty()) {
        throw new BadInputException("a sweep continues as it began: leave out --set and --out");
      }
      return session.call("sweep/resume", Map.of("folder", source));
    }
    Map<String, Object> request = new HashMap<>(Map.of("file", source, "set", settings.items));
    Optional.ofNullable(out).ifPresent(folder -> request.put("out", folder));
    return session.call("sweep/start", request);
  }

  private static void showRun(
      String topic, Fields fields, Fields sweep, ProgressDisplay display, Terminal terminal) {
    if (topic.endsWith("/progress") && terminal.isInteractive()) {
      display.show(fields, System.nanoTime());
    } else if (topic.endsWith("/state") && fields.text("status").matches("paused|suspended")) {
      terminal.say(
          "Trial %s (run %s) is %s. %s"
              .formatted(
                  sweep.text("trial"),
                  sweep.text("run"),
                  fields.text("status"),
                  fields.text("reason")));
    }
  }

  private void tellEndedTrials(Fields state, Terminal terminal) {
    for (Object each : state.list("trials")) {
      Fields trial = Fields.of(each);
      if (!trial.text("status").equals("running") && told.add(trial.text("number"))) {
        String outcome =
            trial.has("reason")
                ? trial.text("reason")
                : "validation %s %s"
                    .formatted(
                        state.text("metric"),
                        PlainText.inline(
                            Fields.of(trial.list("runs").getLast()).number("validation")));
        terminal.say(
            "Trial %s (%s) %s: %s"
                .formatted(
                    trial.text("number"), assignments(trial), trial.text("status"), outcome));
      }
    }
  }

  private static void finish(Fields state, Terminal terminal) {
    if (state.flag("bad_input")) {
      throw new BadInputException(state.text("reason"));
    } else if (!state.text("status").equals("completed")) {
      String why = state.has("reason") ? "failed: " + state.text("reason") : "was cancelled";
      throw new IllegalStateException("the sweep " + why + ". " + howToContinue(state));
    }
    Fields result = state.object("result");
    Fields best = result.object("best");
    terminal.result(
        result.values(),
        () ->
            "Best: trial %s (%s)%n%s%s: %s on the validation cases, %s on the test cases%nRun: %s%nReport: %s"
                .formatted(
                    best.text("number"),
                    assignments(best),
                    result.text("metric"),
                    result.flag("simulated") ? " (simulated)" : "",
                    PlainText.inline(best.number("validation")),
                    PlainText.inline(best.number("test")),
                    best.text("folder"),
                    result.text("report")));
  }

  private static String assignments(Fields trial) {
    Fields values = trial.object("values");
    return values.names().stream()
        .map(key -> key + "=" + values.text(key))
        .collect(Collectors.joining(" "));
  }

  private static String howToContinue(Fields sweep) {
    return "To continue, give 'lightloop sweep' the folder " + sweep.text("folder");
  }
}
