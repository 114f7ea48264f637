package org.lightloop.launcher.cli;

import java.time.Duration;
import java.util.Locale;

/** Shows a run's progress: a bar on a terminal, and otherwise a line now and then. */
final class ProgressDisplay {
  private static final int BAR_WIDTH = 20;
  private static final long LINE_NANOS = Duration.ofSeconds(10).toNanos();

  private final Terminal terminal;
  private String lastPhase = "";
  private long lastLine;

  ProgressDisplay(Terminal terminal) {
    this.terminal = terminal;
  }

  void show(Fields progress, long nanoTime) {
    double total = progress.number("total");
    double share = total > 0 ? Math.clamp(progress.number("done") / total, 0, 1) : 0;
    String phase =
        "[%d/%d] %s"
            .formatted(
                (int) progress.number("phase_index") + 1,
                (int) progress.number("phases"),
                progress.text("phase"));
    String figures = (int) (100 * share) + "%";
    if (progress.number("seconds_left") > 0) {
      figures += "  " + clock(progress.number("seconds_left")) + " left";
    }
    if (progress.has("loss")) {
      figures += String.format(Locale.ROOT, "  loss %.4g", progress.number("loss"));
    }
    if (terminal.isInteractive()) {
      if (!phase.equals(lastPhase) && !lastPhase.isEmpty()) {
        terminal.say(lastPhase + "  done");
      }
      int filled = (int) (BAR_WIDTH * share);
      terminal.bar(
          phase + "  " + "█".repeat(filled) + "░".repeat(BAR_WIDTH - filled) + " " + figures);
    } else if (!phase.equals(lastPhase) || nanoTime - lastLine >= LINE_NANOS) {
      terminal.say(phase + "  " + figures);
      lastLine = nanoTime;
    }
    lastPhase = phase;
  }

  private static String clock(double seconds) {
    Duration left = Duration.ofSeconds((long) Math.ceil(seconds));
    return left.toHours() > 0
        ? String.format(Locale.ROOT, "%d h %02d min", left.toHours(), left.toMinutesPart())
        : String.format(Locale.ROOT, "%d:%02d", left.toMinutes(), left.toSecondsPart());
  }
}
