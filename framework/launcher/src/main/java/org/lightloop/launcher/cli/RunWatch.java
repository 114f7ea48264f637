package org.lightloop.launcher.cli;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Bus;
import org.lightloop.api.control.Message;

/** Starts or resumes a run, and shows it until it ends. */
final class RunWatch {
  private static final String RUNS = "lightloop/run/";
  private static final long POLL_MILLIS = 200;

  private final Session session;
  private final Terminal terminal;
  private final ProgressDisplay progress;
  private final BlockingQueue<Message> inbox = new LinkedBlockingQueue<>();
  private String lastNotice = "";

  RunWatch(Session session) {
    this.session = session;
    this.terminal = session.terminal();
    this.progress = new ProgressDisplay(terminal);
  }

  /** Returns the completed run's state, and throws if the run ends in any other way. */
  Fields follow(String command, Map<String, ?> request) throws IOException, InterruptedException {
    // Events are not retained, and the first may come before the reply that names the run.
    try (Bus.Subscription _ = session.bus().subscribe(RUNS + "+/event", inbox::add)) {
      Fields run = Fields.of(session.call(command, request));
      announce(run);
      String topics = RUNS + run.text("id") + "/";
      terminal.ifInterrupted(interruption(run));
      try (Bus.Subscription _ = session.bus().subscribe(topics + "state", inbox::add);
          Bus.Subscription _ = session.bus().subscribe(topics + "progress", inbox::add)) {
        return watch(topics, run);
      }
    }
  }

  private void announce(Fields run) {
    terminal.say("Run " + run.text("id") + " in " + run.text("folder"));
    terminal.say(
        run.number("exposures") == 0
            ? "It takes no exposures."
            : "It takes %s exposures on %s bench."
                .formatted(
                    ResultTable.count(run.number("exposures")),
                    run.flag("simulated") ? "a simulated" : "the"));
  }

  private Fields watch(String topics, Fields run) throws IOException, InterruptedException {
    while (true) {
      Message message = inbox.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
      if (message == null) {
        if (!session.isControllerAlive()) {
          throw new IllegalStateException("the controller has stopped. " + howToResume(run));
        }
      } else if (message.topic().startsWith(topics)) {
        Fields fields = Fields.parse(message.payload());
        switch (message.topic().substring(topics.length())) {
          case "progress" -> progress.show(fields, System.nanoTime());
          case "event" -> terminal.say(fields.text("message"));
          default -> {
            if (isCompleted(fields)) {
              return fields;
            }
          }
        }
      }
    }
  }

  private boolean isCompleted(Fields state) {
    String reason = state.text("reason");
    switch (state.text("status")) {
      case "completed" -> {
        return true;
      }
      case "failed" ->
          throw state.flag("bad_input")
              ? new BadInputException(reason)
              : new IllegalStateException("the run failed: " + reason);
      case "cancelled" -> throw new IllegalStateException("the run was cancelled");
      case "paused" -> notice("Paused. " + howToResume(state));
      case "suspended" -> notice("Suspended: " + reason);
      case "queued" -> notice(reason.isEmpty() ? "" : "Queued: " + reason);
      default -> notice("");
    }
    return false;
  }

  private void notice(String text) {
    if (!text.isEmpty() && !text.equals(lastNotice)) {
      terminal.say(text);
    }
    lastNotice = text;
  }

  private String interruption(Fields run) {
    return session.hostsController()
        ? "interrupted. " + howToResume(run)
        : "interrupted, but the run goes on in the controller; 'lightloop cancel %s' ends it"
            .formatted(run.text("id"));
  }

  private static String howToResume(Fields run) {
    String folder = run.text("folder");
    String word = folder.matches("[\\w./-]+") ? folder : "'" + folder.replace("'", "'\\''") + "'";
    return "To continue: lightloop resume " + word;
  }
}
