package org.lightloop.bench.wire;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.lightloop.api.device.DeviceException;

/** Strict readers for JSON from another process. A wrong value is a {@link DeviceException}. */
public final class Fields {
  private static final int LONGEST_SHOWN = 500;
  private static final ObjectMapper JSON =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  private Fields() {}

  public static ObjectNode object() {
    return JSON.createObjectNode();
  }

  /** Whether a presence message says {@code "online": true}. */
  public static boolean isOnline(byte[] payload) {
    return parse(payload, payload.length).filter(o -> o.path("online").booleanValue()).isPresent();
  }

  public static String text(JsonNode node) {
    require(node.isTextual(), "text");
    return node.textValue();
  }

  /** Text fit for a status or a log: short, and on one line. */
  public static String sentence(JsonNode node) {
    String text = text(node);
    return text.substring(0, Math.min(text.length(), LONGEST_SHOWN)).replaceAll("\\p{Cc}", " ");
  }

  public static long whole(JsonNode node) {
    require(node.isIntegralNumber() && node.canConvertToLong(), "a whole number");
    return node.longValue();
  }

  static int count(JsonNode node, int least, int most) {
    long value = whole(node);
    if (value < least || value > most) {
      throw malformed("a number from " + least + " to " + most);
    }
    return (int) value;
  }

  static double real(JsonNode node) {
    require(node.isNumber() || node.asText().matches("NaN|-?Infinity"), "a number");
    return node.isNumber() ? node.doubleValue() : Double.parseDouble(node.asText());
  }

  public static void require(boolean holds, String expected) {
    if (!holds) {
      throw malformed(expected);
    }
  }

  static Optional<ObjectNode> parse(byte[] bytes, int length) {
    try {
      return JSON.readTree(bytes, 0, length) instanceof ObjectNode object
          ? Optional.of(object)
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  static byte[] write(JsonNode node) {
    try {
      return JSON.writeValueAsBytes(node);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static DeviceException malformed(String expected) {
    return new DeviceException("a malformed message: expected " + expected);
  }
}
