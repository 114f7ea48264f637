package org.lightloop.device.scpi;

import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.lightloop.link.Deadline;
import org.lightloop.link.Link;

/** Lines of text over a link. A line counts only once its end has come. */
final class Lines implements AutoCloseable {
  private static final int LONGEST = 4096;

  private final Link link;
  private final String end;
  private final StringBuilder held = new StringBuilder();
  private final byte[] chunk = new byte[LONGEST];

  Lines(Link link, LineSettings.End end) {
    this.link = link;
    this.end = end.text;
  }

  void write(String line) {
    link.write((line + end).getBytes(StandardCharsets.US_ASCII));
  }

  /** The next line without its end and outer spaces; empty if it is not whole by the deadline. */
  Optional<String> read(Deadline deadline) {
    String last = end.substring(end.length() - 1);
    int stop = held.indexOf(last);
    while (stop < 0) {
      if (held.length() > LONGEST) {
        throw Answers.garbled(held.toString(), "a line of at most " + LONGEST + " characters");
      }
      int count = deadline.hasPassed() ? 0 : link.read(chunk, deadline);
      if (count == 0) {
        return Optional.empty();
      }
      int searched = held.length();
      held.append(new String(chunk, 0, count, StandardCharsets.ISO_8859_1));
      stop = held.indexOf(last, searched);
    }
    // Not strip(), which would also hide control characters that replaced a sign or digit.
    String line = held.substring(0, stop).replaceAll("\\A\n? *+| *+\r?\\z", "");
    held.delete(0, stop + 1);
    return Optional.of(line);
  }

  boolean hasInput() {
    return !held.isEmpty() || link.hasInput();
  }

  @Override
  public void close() {
    link.close();
  }
}
