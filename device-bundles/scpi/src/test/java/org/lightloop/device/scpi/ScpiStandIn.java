package org.lightloop.device.scpi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lightloop.testkit.device.Wire;

/**
 * A meter, laser and supply in one, with an error queue. Only queries that it knows are answered.
 */
final class ScpiStandIn implements Wire.Instrument {
  static final String NAME = "Thorlabs,PM100D,P0012345,2.8.1";

  private static final Pattern MESSAGE =
      Pattern.compile("([*A-Z0-9:]+)(\\?)? ?(.*?)(?:,? ?\\((@\\d)\\))?");

  final Map<String, String> state = new ConcurrentHashMap<>();
  final List<String> heard = new CopyOnWriteArrayList<>();
  volatile double watts = 1.25e-3;
  volatile double supplyCeiling = Double.MAX_VALUE;
  volatile String name = NAME;

  /** Turns a query and its answer into the pieces that are sent. */
  volatile BiFunction<String, String, List<String>> mangle =
      (_, answer) -> List.of(answer + "\r\n");

  private final Queue<String> errors = new ConcurrentLinkedQueue<>();

  ScpiStandIn() {
    state.putAll(Map.of("*ESE", "0", "SENS:POW:UNIT", "DBM", "SENS:CORR:WAV", "633"));
    for (String prefix : List.of("", "SOUR0:")) {
      Map.of("POW:UNIT", "1", "POW", "0", "POW:STAT", "0", "WAV", "1.5E-06")
          .forEach((key, value) -> state.put(prefix + key, value));
    }
    for (String channel : List.of("", "@1", "@2", "@3")) {
      Map.of("VOLT", "24", "CURR", "5", "OUTP", "0")
          .forEach((key, value) -> state.put(key + channel, value));
    }
    errors.add("-410,\"Query INTERRUPTED;from an earlier program\"");
  }

  static String address(Wire wire, String scheme) {
    return scheme + "://" + (scheme.equals("tcp") ? "127.0.0.1:" + wire.port() : wire.terminal());
  }

  @Override
  public void serve(InputStream in, OutputStream out) throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(in, ISO_8859_1));
    for (String line; (line = lines.readLine()) != null; ) {
      heard.add(line);
      String answer = answer(line);
      for (String piece : answer == null ? List.<String>of() : mangle.apply(line, answer)) {
        out.write(piece.getBytes(ISO_8859_1));
      }
    }
  }

  boolean isOn(String key) {
    return number(key) != 0;
  }

  double number(String key) {
    return Double.parseDouble(state.get(key));
  }

  double output(String channel) {
    return isOn("OUTP" + channel) ? Math.min(supplyCeiling, number("VOLT" + channel)) : 0;
  }

  private String answer(String line) {
    Matcher parts = MESSAGE.matcher(line);
    if (!parts.matches()) {
      return refuse("-102,\"Syntax error\"");
    }
    String channel = Objects.requireNonNullElse(parts.group(4), "");
    String key = parts.group(1) + channel;
    if (parts.group(2) == null) {
      return set(key, parts.group(3));
    }
    return switch (parts.group(1)) {
      case "*IDN" -> name;
      case "SYST:ERR" -> Objects.requireNonNullElse(errors.poll(), "+0,\"No error\"");
      case "MEAS:POW", "READ" ->
          scientific(
              "DBM".equals(state.get("SENS:POW:UNIT")) ? 10 * Math.log10(watts * 1e3) : watts);
      case "MEAS:VOLT" -> scientific(output(channel));
      default ->
          state.containsKey(key)
              ? state.get(key)
              : refuse("-113,\"Undefined header;" + line + "\"");
    };
  }

  private String set(String key, String value) {
    if (key.equals("CONF:POW")) {
      return null;
    } else if (!state.containsKey(key)) {
      return refuse("-113,\"Undefined header;" + key + "\"");
    } else if (key.endsWith("POW") && Double.parseDouble(value.split(",")[0]) > 13) {
      return refuse("-222,\"Data out of range\"");
    }
    // As in a real parser, a decimal comma passes as a second number and is dropped.
    String first = value.split(",")[0];
    state.put(
        key,
        first.endsWith("NM") ? scientific(Double.parseDouble(first.replace("NM", "e-9"))) : first);
    return null;
  }

  private String refuse(String error) {
    errors.add(error);
    return null;
  }

  private static String scientific(double value) {
    return String.format(Locale.ROOT, "%+.8E", value);
  }
}
