package org.lightloop.device.scpi;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Identity;
import org.lightloop.link.Deadline;

/**
 * A conversation with one instrument. Answers carry no id, so any failure ends the connection, and
 * the next call starts a new one and skips whatever is still on its way.
 */
final class Instrument implements AutoCloseable {
  private static final String NEXT_ERROR = "SYST:ERR?";
  private static final int UNKNOWN_HEADER = -113;
  private static final int LONGEST_QUEUE = 64;
  private static final Duration USUAL_ANSWER_TIME = Duration.ofMillis(500);
  private static final Duration SEND_TIME = Duration.ofMillis(100);

  private final Address address;
  private final LineSettings settings;
  private @Nullable Lines lines;
  private String name = "";
  private int connections;

  Instrument(String address, LineSettings settings) {
    this.address = Address.parse(address);
    this.settings = settings;
    converse(_ -> true);
  }

  /** The whole answer to {@code *IDN?}. */
  String name() {
    return name;
  }

  /** How many it has made. Between two of them, the instrument may have restarted. */
  int connections() {
    return connections;
  }

  /** Without the firmware's version, since an update makes no other unit. */
  Identity identity() {
    String[] fields = name.split(",", -1);
    return new Identity(fields[0].strip() + " " + fields[1].strip(), fields[2].strip(), false);
  }

  /**
   * Asks, then asks for errors. That second answer must come next and be clean, which also shows
   * that the first was one whole line.
   */
  <T> T ask(String query, Function<String, T> parser) {
    return converse(
        open -> {
          T value = parser.apply(exchange(open, query));
          requireNoError(open, query);
          return value;
        });
  }

  void send(String command) {
    converse(
        open -> {
          open.write(command);
          requireNoError(open, command);
          return true;
        });
  }

  /** Sends a command that a model may lack. */
  void offer(String command) {
    converse(
        open -> {
          open.write(command);
          requireKnownOrAbsent(command, exchange(open, NEXT_ERROR));
          return true;
        });
  }

  /**
   * Asks a query that a model may lack. Answers keep their order, so an error report that comes
   * first tells a missing answer from a late one.
   */
  <T> Optional<T> askIfKnown(String query, Function<String, T> parser) {
    if (address instanceof Address.Usbtmc) {
      // There, a second query would discard the answer to the first.
      return Optional.of(ask(query, parser));
    }
    return converse(
        open -> {
          open.write(query);
          Optional<String> prompt = open.read(Deadline.after(USUAL_ANSWER_TIME));
          String first = exchange(open, NEXT_ERROR);
          if (prompt.isEmpty() && Answers.isErrorReport(first)) {
            requireKnownOrAbsent(query, first);
            return Optional.empty();
          }
          T value = parser.apply(prompt.orElse(first));
          requireClean(query, prompt.isPresent() ? first : await(open, NEXT_ERROR, _ -> true));
          return Optional.of(value);
        });
  }

  /** Sets a quantity and reads it back. */
  void set(Knob knob, int channel, double value, DoublePredicate isTaken) {
    String command = knob.command(channel, Answers.text(value));
    send(command);
    double taken = ask(knob.query(channel), Answers::state);
    if (!isTaken.test(taken)) {
      throw new DeviceException("after '" + command + "' the instrument has " + taken);
    }
  }

  void switchOn(Knob output, int channel) {
    set(output, channel, 1, state -> state == 1);
  }

  void switchOff(Knob output, int channel) {
    try {
      set(output, channel, 0, state -> state == 0);
    } catch (DeviceException e) {
      shout(List.of(output.command(channel, "0")));
      throw e;
    }
  }

  /** Sends commands and waits for nothing, in case the instrument hears but cannot be heard. */
  void shout(List<String> commands) {
    if (commands.isEmpty()) {
      return;
    }
    close();
    // A cancelled call could open no socket.
    boolean cancelled = Thread.interrupted();
    try (Lines brief = new Lines(address.connect(settings.hurried()), settings.end())) {
      commands.forEach(brief::write);
      // Closing a serial port drops what it has not sent.
      Deadline.after(SEND_TIME).await();
    } finally {
      if (cancelled) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void close() {
    Lines open = lines;
    lines = null;
    if (open != null) {
      open.close();
    }
  }

  private <T> T converse(Function<Lines, T> talk) {
    try {
      if (lines != null && lines.hasInput()) {
        close();
      }
      if (lines == null) {
        lines = new Lines(address.connect(settings), settings.end());
        connections++;
        synchronise(lines);
      }
      return talk.apply(lines);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private void synchronise(Lines open) {
    if (settings.echo().orElse(address instanceof Address.Serial)) {
      // A serial line outlives its connections, so an old *IDN? answer may be on its way too.
      int token = ThreadLocalRandom.current().nextInt(2, 256);
      open.write("*ESE " + token);
      skipTo(open, "*ESE?", answer -> answer.matches("\\+?0*" + token));
      open.write("*ESE 0");
    }
    String found = skipTo(open, "*IDN?", Answers::isIdentity);
    if (!name.isEmpty() && !name.equals(found)) {
      throw new DeviceException("'" + found + "' answers where '" + name + "' was");
    }
    name = found;
    // An earlier, cancelled opening may have left an identity of its own.
    String report = skipTo(open, NEXT_ERROR, answer -> !answer.equals(found));
    for (int read = 0; Answers.errorCode(report) != 0; read++) {
      if (read == LONGEST_QUEUE) {
        throw new DeviceException("the instrument's errors do not end: " + report);
      }
      report = exchange(open, NEXT_ERROR);
    }
  }

  private String skipTo(Lines open, String query, Predicate<String> isAnswer) {
    open.write(query);
    return await(open, query, isAnswer);
  }

  private String await(Lines open, String query, Predicate<String> isAnswer) {
    Deadline deadline = Deadline.after(settings.timeout());
    String skipped = null;
    for (Optional<String> line; (line = open.read(deadline)).isPresent(); skipped = line.get()) {
      if (isAnswer.test(line.get())) {
        return line.get();
      }
    }
    throw skipped == null
        ? new DeviceException(
            "no answer to '" + query + "' within " + settings.timeout().toMillis() + " ms")
        : Answers.garbled(skipped, "an answer to " + query);
  }

  private String exchange(Lines open, String query) {
    return skipTo(open, query, _ -> true);
  }

  private void requireNoError(Lines open, String sent) {
    requireClean(sent, exchange(open, NEXT_ERROR));
  }

  private static void requireKnownOrAbsent(String sent, String report) {
    if (Answers.errorCode(report) != UNKNOWN_HEADER) {
      requireClean(sent, report);
    }
  }

  private static void requireClean(String sent, String report) {
    if (Answers.errorCode(report) != 0) {
      throw new DeviceException("after '" + sent + "' the instrument reports " + report);
    }
  }
}
