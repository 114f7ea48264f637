package org.lightloop.bench.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.CameraFrame;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.Size;

/** The arguments and results of capabilities as JSON, with their pixels in the body. */
public final class Values {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final int MOST_NUMBERS_AS_TEXT = 256;
  private static final int MOST_FRAMES = 1 << 20;
  private static final int MOST_PIXELS = 1 << 28;

  private Values() {}

  public static JsonNode encode(@Nullable Object value, Body body) {
    return switch (value) {
      case null -> NODES.nullNode();
      case String text -> NODES.textNode(text);
      case Boolean truth -> NODES.booleanNode(truth);
      case Integer number -> NODES.numberNode(number);
      case Double number -> NODES.numberNode(number);
      case double[] numbers when numbers.length > MOST_NUMBERS_AS_TEXT -> {
        body.add(MemorySegment.ofArray(numbers));
        yield NODES.objectNode().put("count", numbers.length);
      }
      case double[] numbers -> {
        ArrayNode array = NODES.arrayNode(numbers.length);
        Arrays.stream(numbers).forEach(array::add);
        yield array;
      }
      case Size size -> describe(size);
      case Identity(String model, String serial, boolean simulated) ->
          NODES.objectNode().put("model", model).put("serial", serial).put("simulated", simulated);
      case Measurement(var purpose, long id, int attempt, long clock) ->
          NODES
              .objectNode()
              .put("purpose", purpose.name().toLowerCase(Locale.ROOT))
              .put("id", id)
              .put("attempt", attempt)
              .put("clock", clock);
      case GreyFrame(Size size, byte[] levels) -> {
        body.add(MemorySegment.ofArray(levels));
        yield describe(size);
      }
      case List<?> frames -> encodeFrames(frames, body);
      default -> throw new IllegalArgumentException(value.getClass() + " cannot be sent");
    };
  }

  /** Checks every length against the bytes that came, before it allocates anything. */
  public static @Nullable Object decode(JsonNode node, Type type, Body body) {
    if (type instanceof ParameterizedType list) {
      return decodeFrames(node, list.getActualTypeArguments()[0] == BitFrame.class, body);
    } else if (type == void.class) {
      return null;
    } else if (type == String.class) {
      return Fields.text(node);
    } else if (type == int.class) {
      return Fields.count(node, 0, Integer.MAX_VALUE);
    } else if (type == boolean.class) {
      Fields.require(node.isBoolean(), "true or false");
      return node.booleanValue();
    } else if (type == double.class) {
      return Fields.real(node);
    } else if (type == double[].class) {
      return numbers(node, body);
    } else if (type == Size.class) {
      return size(node);
    } else if (type == Identity.class) {
      return identity(node);
    } else if (type == Measurement.class) {
      return measurement(node);
    } else if (type == GreyFrame.class) {
      Size size = size(node);
      requireBytes(size.pixels(), body);
      byte[] levels = new byte[size.pixels()];
      body.read(MemorySegment.ofArray(levels));
      return new GreyFrame(size, levels);
    }
    throw new IllegalArgumentException(type + " cannot be received");
  }

  public static Identity identity(JsonNode node) {
    Fields.require(node.path("simulated").isBoolean(), "true or false for 'simulated'");
    return new Identity(
        Fields.sentence(node.path("model")),
        Fields.sentence(node.path("serial")),
        node.path("simulated").booleanValue());
  }

  private static double[] numbers(JsonNode node, Body body) {
    if (node.isArray()) {
      return node.valueStream().mapToDouble(Fields::real).toArray();
    }
    int count = Fields.count(node.path("count"), 0, Integer.MAX_VALUE);
    requireBytes((long) Double.BYTES * count, body);
    double[] numbers = new double[count];
    body.read(MemorySegment.ofArray(numbers));
    return numbers;
  }

  private static Measurement measurement(JsonNode node) {
    String name = Fields.text(node.path("purpose"));
    for (Measurement.Purpose purpose : Measurement.Purpose.values()) {
      if (purpose.name().equalsIgnoreCase(name)) {
        return new Measurement(
            purpose,
            Fields.whole(node.path("id")),
            Fields.count(node.path("attempt"), 0, Integer.MAX_VALUE),
            Fields.whole(node.path("clock")));
      }
    }
    throw Fields.malformed("a measurement's purpose");
  }

  private static JsonNode encodeFrames(List<?> frames, Body body) {
    Size common = null;
    int depth = 0;
    for (Object frame : frames) {
      Size size;
      int bits = 1;
      if (frame instanceof CameraFrame picture) {
        size = picture.size();
        bits = picture.bitDepth();
        body.add(MemorySegment.ofArray(picture.counts()));
      } else {
        size = ((BitFrame) frame).size();
        body.add(packed((BitFrame) frame));
      }
      if (common != null && (!common.equals(size) || bits != depth)) {
        throw new BadInputException("the frames of one sequence must have one size and depth");
      }
      common = size;
      depth = bits;
    }
    if (frames.size() > MOST_FRAMES) {
      throw new BadInputException("a remote sequence holds at most " + MOST_FRAMES + " frames");
    }
    ObjectNode node = common == null ? NODES.objectNode() : describe(common).put("bits", depth);
    return node.put("count", frames.size());
  }

  private static List<Object> decodeFrames(JsonNode node, boolean binary, Body body) {
    int count = Fields.count(node.path("count"), 0, MOST_FRAMES);
    if (count == 0) {
      return List.of();
    }
    Size size = size(node);
    int depth = Fields.count(node.path("bits"), 1, binary ? 1 : Short.SIZE);
    requireBytes(count * (binary ? packedBytes(size) : 2L * size.pixels()), body);
    List<Object> frames = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      frames.add(binary ? readBits(size, body) : readCounts(size, depth, body));
    }
    return Collections.unmodifiableList(frames);
  }

  private static BitFrame readBits(Size size, Body body) {
    BitFrame frame = BitFrame.dark(size);
    body.read(packed(frame));
    // Stray bits after the last pixel would be counted as lit.
    frame.words()[frame.words().length - 1] &= -1L >>> -size.pixels();
    return frame;
  }

  private static CameraFrame readCounts(Size size, int depth, Body body) {
    short[] counts = new short[size.pixels()];
    body.read(MemorySegment.ofArray(counts));
    return new CameraFrame(size, depth, counts);
  }

  /** The wire is little-endian, like every platform that Lightloop runs on. */
  private static MemorySegment packed(BitFrame frame) {
    return MemorySegment.ofArray(frame.words()).asSlice(0, packedBytes(frame.size()));
  }

  private static long packedBytes(Size size) {
    return Math.ceilDiv(size.pixels(), Byte.SIZE);
  }

  private static void requireBytes(long expected, Body body) {
    if (expected != body.remaining()) {
      throw Fields.malformed(expected + " bytes of data, not " + body.remaining());
    }
  }

  private static Size size(JsonNode node) {
    int height = Fields.count(node.path("height"), 1, MOST_PIXELS);
    return new Size(height, Fields.count(node.path("width"), 1, MOST_PIXELS / height));
  }

  private static ObjectNode describe(Size size) {
    return NODES.objectNode().put("height", size.height()).put("width", size.width());
  }
}
