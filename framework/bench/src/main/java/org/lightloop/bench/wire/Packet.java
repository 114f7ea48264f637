package org.lightloop.bench.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lightloop.api.device.DeviceException;
import org.lightloop.bench.definition.Names;

/**
 * One MQTT payload: a line of JSON, then binary data.
 *
 * @param id numbers the requests of one session, in each direction apart
 * @param attempt how many times the request was sent before
 */
public record Packet(
    Type type, String session, long id, int attempt, ObjectNode header, MemorySegment data) {
  private static final int VERSION = 1;
  private static final int LONGEST_HEADER = 1 << 20;

  /** What a packet is for. */
  public enum Type {
    REQUEST,
    REPLY,
    PING,
    PONG,
    ACK,
    GONE;

    private static final Map<String, Type> BY_WORD =
        Stream.of(values()).collect(Collectors.toMap(type -> type.word, type -> type));

    private final String word = name().toLowerCase(Locale.ROOT);
  }

  /**
   * Reads a payload. One of another version reads as the end of its session, with the reason.
   *
   * @throws DeviceException if it is malformed
   */
  public static Packet parse(byte[] payload) {
    int end = 0;
    while (end < payload.length && end < LONGEST_HEADER && payload[end] != '\n') {
      end++;
    }
    Fields.require(end < LONGEST_HEADER, "a header below 1 MiB");
    ObjectNode header =
        Fields.parse(payload, end).orElseThrow(() -> Fields.malformed("a line of JSON"));
    String session = Fields.text(header.path("session"));
    Fields.require(Names.isValid(session), "a session's name");
    long version = Fields.whole(header.path("v"));
    MemorySegment data = MemorySegment.ofArray(payload).asSlice(Math.min(end + 1, payload.length));
    if (version != VERSION) {
      String reason = "one side speaks version %d of the protocol and the other %d";
      header.put("error", reason.formatted(version, VERSION));
      return new Packet(Type.GONE, session, 0, 0, header, data);
    }
    Type type = Type.BY_WORD.get(Fields.text(header.path("type")));
    if (type == null) {
      throw Fields.malformed("a known type");
    }
    int attempt = Fields.count(header.path("attempt"), 0, Integer.MAX_VALUE);
    return new Packet(type, session, Fields.whole(header.path("id")), attempt, header, data);
  }

  /** The answer to a packet of a session that is not known here; none to such an answer. */
  public Optional<byte[]> refusal(String reason) {
    if (type == Type.GONE && header.path("v").asLong() == VERSION) {
      return Optional.empty();
    }
    String why = type == Type.GONE ? header.path("error").asText() : reason;
    return Optional.of(write(header(Type.GONE, session, 0, 0).put("error", why), new Body(), 0));
  }

  /** Whether this is the first request of its session. */
  public boolean opens() {
    return type == Type.REQUEST && header.path("call").asText().equals("open");
  }

  int number(String field, int ifAbsent) {
    JsonNode node = header.get(field);
    return node == null ? ifAbsent : Fields.count(node, 0, Integer.MAX_VALUE);
  }

  static ObjectNode header(Type type, String session, long id, int attempt) {
    return Fields.object()
        .put("v", VERSION)
        .put("type", type.word)
        .put("session", session)
        .put("id", id)
        .put("attempt", attempt);
  }

  /** A payload of the header and the next {@code bytes} of the body. */
  static byte[] write(ObjectNode header, Body body, int bytes) {
    byte[] line = Fields.write(header);
    byte[] payload = Arrays.copyOf(line, line.length + 1 + bytes);
    payload[line.length] = '\n';
    body.read(MemorySegment.ofArray(payload).asSlice(line.length + 1));
    return payload;
  }
}
