package org.lightloop.launcher.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Standard output, for a command's one result, and standard error, for everything else. */
final class Terminal {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n]]");
  private static final String CLEAR_LINE = "\r\033[K";
  private static final String NO_WRAP = "\033[?7l";
  private static final String WRAP = "\033[?7h";

  private final PrintStream out;
  private final PrintStream err;
  private final boolean interactive;
  private final boolean json;
  private boolean barShown;
  private boolean answered;
  private boolean failed;
  private String interruption = "interrupted";

  Terminal(PrintStream out, PrintStream err, boolean interactive, boolean json) {
    this.out = out;
    this.err = err;
    this.interactive = interactive;
    this.json = json;
  }

  boolean isInteractive() {
    return interactive;
  }

  /** Prints the value as JSON, or else the text. Only the first result is printed. */
  synchronized void result(Object value, Supplier<String> text) {
    if (answered) {
      return;
    }
    answered = true;
    clearBar();
    String printed = json ? toJson(value) : plain(text.get());
    if (!printed.isEmpty()) {
      out.println(printed);
    }
    out.flush();
  }

  /** Sets what {@link #interrupted} will say. */
  synchronized void ifInterrupted(String message) {
    interruption = message;
  }

  /** For when the process ends: a command without a result by then was ended by a signal. */
  synchronized void interrupted() {
    if (!answered) {
      failure(interruption, false);
    }
  }

  /** Only the first failure is told, as later ones follow from it. */
  synchronized void failure(String message, boolean badInput) {
    if (failed) {
      return;
    }
    failed = true;
    say("lightloop: " + message);
    result(new TreeMap<>(Map.of("ok", false, "error", message, "bad_input", badInput)), () -> "");
  }

  synchronized void say(String line) {
    clearBar();
    err.println(plain(line));
  }

  /** Shows a line that the next output replaces. */
  synchronized void bar(String line) {
    err.print(CLEAR_LINE + NO_WRAP + plain(line) + WRAP);
    err.flush();
    barShown = true;
  }

  private void clearBar() {
    if (barShown) {
      err.print(CLEAR_LINE);
      err.flush();
      barShown = false;
    }
  }

  /** Names come from files and messages, and must not be able to command the terminal. */
  private static String plain(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }

  private static String toJson(Object value) {
    try {
      return new ObjectMapper().writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
