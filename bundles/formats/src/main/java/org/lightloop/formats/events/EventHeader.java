package org.lightloop.formats.events;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.PushbackInputStream;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lightloop.api.device.Size;

/**
 * The lines of {@code % key value} that start a RAW or DAT stream.
 *
 * @param values by key, with the keys in lower case
 */
public record EventHeader(Map<String, String> values) {
  static final int LONGEST_LINE = 4096;
  private static final int MOST_LINES = 1000;
  private static final int WORD = 4;
  private static final Pattern GEOMETRY = Pattern.compile("(\\d+) *x *(\\d+)");

  /** Whether a file that starts with these bytes starts with such a line. */
  public static boolean starts(byte[] head) {
    return head.length > 1 && head[0] == '%' && head[1] == ' ';
  }

  /** Reads up to the first byte of data. The stream must be able to take back a longest line. */
  static EventHeader read(PushbackInputStream in) throws IOException {
    Map<String, String> values = new HashMap<>();
    for (int lines = 0; !values.containsKey("end"); lines++) {
      Optional<String> line = nextLine(in);
      if (line.isEmpty()) {
        break;
      } else if (lines == MOST_LINES) {
        throw new DamagedStreamException("its header has more than " + MOST_LINES + " lines");
      }
      String[] parts = line.get().substring(1).strip().split("\\s+", 2);
      values.put(parts[0].toLowerCase(Locale.ROOT), parts.length > 1 ? parts[1] : "");
    }
    return new EventHeader(values);
  }

  /**
   * Older files have no end line, and their data may start with a percent sign too. Data is told by
   * a byte that text does not have; a time-high word has one above 127 among its first four.
   */
  private static Optional<String> nextLine(PushbackInputStream in) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    while (line.size() < LONGEST_LINE) {
      int next = in.read();
      if (next < 0 && line.size() > 1) {
        throw new EOFException();
      } else if (next >= 0) {
        line.write(next);
      }
      if (next == '\n' && line.size() > 1) {
        return Optional.of(line.toString(ISO_8859_1));
      }
      boolean text =
          (next >= ' ' || next == '\t' || next == '\r') && (next < 128 || line.size() > WORD);
      if (line.size() == 1 ? next != '%' : !text) {
        in.unread(line.toByteArray());
        return Optional.empty();
      }
    }
    throw new DamagedStreamException(
        "a line of its header is longer than " + LONGEST_LINE + " bytes");
  }

  /** {@code EVT2}, {@code EVT3}, {@code DAT2}, or the name of a format that is none of these. */
  String format() throws DamagedStreamException {
    String format = values.getOrDefault("format", "").split(";", -1)[0].strip();
    String evt = values.get("evt");
    String version = values.get("version");
    if (version != null && (values.containsKey("data") || (format.isEmpty() && evt == null))) {
      return "DAT" + version;
    } else if (!format.isEmpty()) {
      return format.toUpperCase(Locale.ROOT);
    } else if (evt != null) {
      return "EVT" + evt.replaceFirst("\\.0$", "");
    }
    throw new DamagedStreamException(
        "its header names no event format: it has no line '% format', '% evt' or '% Version'");
  }

  Optional<Size> sensor() throws DamagedStreamException {
    Map<String, String> sides = new HashMap<>(values);
    Matcher geometry = GEOMETRY.matcher(values.getOrDefault("geometry", ""));
    if (geometry.matches()) {
      sides.putAll(Map.of("width", geometry.group(1), "height", geometry.group(2)));
    }
    for (String option : values.getOrDefault("format", "").split(";", -1)) {
      String[] parts = option.strip().split("=", 2);
      sides.put(parts[0], parts[parts.length - 1]);
    }
    String height = sides.get("height");
    String width = sides.get("width");
    if (height == null || width == null) {
      return Optional.empty();
    }
    try {
      return Optional.of(new Size(Integer.parseInt(height), Integer.parseInt(width)));
    } catch (IllegalArgumentException e) {
      throw new DamagedStreamException(
          "its header has the impossible sensor size " + width + "x" + height);
    }
  }
}
