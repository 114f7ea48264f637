package org.lightloop.bench.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A value or a document as bytes at rest: the length of its JSON as a big-endian int, the JSON,
 * then the pixels as {@link Values} lays them out.
 */
public final class Stored {
  private Stored() {}

  public static byte[] bytesOf(@Nullable Object value) {
    Body body = new Body();
    ObjectNode node = Fields.object().set("value", Values.encode(value, body));
    return bytesOf(node, body);
  }

  private static byte[] bytesOf(ObjectNode node, Body body) {
    byte[] json = Fields.write(node);
    ByteBuffer bytes =
        ByteBuffer.allocate(Math.toIntExact(Integer.BYTES + json.length + body.remaining()));
    body.read(MemorySegment.ofBuffer(bytes.putInt(json.length).put(json)));
    return bytes.array();
  }

  public static @Nullable Object valueOf(byte[] bytes, Type type) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    int length = buffer.getInt();
    Fields.require(length >= 0 && length <= buffer.remaining(), "a length within the value");
    byte[] json = new byte[length];
    Body body = new Body();
    body.add(MemorySegment.ofBuffer(buffer.get(json)));
    JsonNode node = Fields.parse(json, length).orElseThrow(() -> Fields.malformed("JSON"));
    return Values.decode(node.path("value"), type, body);
  }
}
