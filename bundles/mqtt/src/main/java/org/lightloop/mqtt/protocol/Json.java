package org.lightloop.mqtt.protocol;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.BadInputException;

/**
 * JSON as maps, lists, strings, numbers and booleans. It streams, so Jackson never sees a plug-in's
 * class, and no command waits for data binding to load.
 */
public final class Json {
  private static final int DEEPEST = 64;
  private static final int LONGEST_NUMBER = 1000;
  private static final int LONGEST_KEY = 50_000;
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(DEEPEST)
                  .maxNumberLength(LONGEST_NUMBER)
                  .maxNameLength(LONGEST_KEY)
                  .build())
          .build();

  private Json() {}

  /** A number that is not finite becomes null, as JSON has no other word for it. */
  public static byte[] write(Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
      write(value, out);
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot be written as JSON: " + e.getMessage(), e);
    }
    return bytes.toByteArray();
  }

  /**
   * Reads one object. Messages give the place of a mistake but never the text, which may be secret.
   *
   * @param what the text's name in a message
   * @throws BadInputException if it is anything else
   */
  public static Map<String, Object> readObject(byte[] text, String what) {
    try (JsonParser in = FACTORY.createParser(text)) {
      if (in.nextToken() != JsonToken.START_OBJECT) {
        throw new BadInputException(what + " must be a JSON object");
      }
      Map<String, Object> fields = fields(in);
      if (in.nextToken() != null) {
        throw new BadInputException(what + " has more text after its JSON object");
      }
      return fields;
    } catch (StreamConstraintsException e) {
      throw new BadInputException(
          what
              + " may nest "
              + DEEPEST
              + " deep, with numbers of "
              + LONGEST_NUMBER
              + " digits and keys of "
              + LONGEST_KEY
              + " characters");
    } catch (IOException e) {
      String place =
          e instanceof JsonProcessingException json && json.getLocation() != null
              ? " at line "
                  + json.getLocation().getLineNr()
                  + ", column "
                  + json.getLocation().getColumnNr()
              : "";
      throw new BadInputException(what + " is not valid JSON" + place);
    }
  }

  private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
    switch (value) {
      case null -> out.writeNull();
      case Boolean flag -> out.writeBoolean(flag);
      case Number number when !Double.isFinite(number.doubleValue()) -> out.writeNull();
      case Number number -> out.writeNumber(number.toString());
      case CharSequence _, Path _, Enum<?> _ -> out.writeString(value.toString());
      case Optional<?> optional -> write(optional.orElse(null), out);
      case Map<?, ?> map -> {
        out.writeStartObject();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          out.writeFieldName(String.valueOf(entry.getKey()));
          write(entry.getValue(), out);
        }
        out.writeEndObject();
      }
      case Collection<?> items -> write(items.toArray(), out);
      case Object array when array.getClass().isArray() -> {
        out.writeStartArray();
        for (int i = 0; i < Array.getLength(array); i++) {
          write(Array.get(array, i), out);
        }
        out.writeEndArray();
      }
      default -> throw new IllegalArgumentException(value.getClass() + " has no JSON form");
    }
  }

  private static Map<String, Object> fields(JsonParser in) throws IOException {
    Map<String, Object> fields = new LinkedHashMap<>();
    while (in.nextToken() != JsonToken.END_OBJECT) {
      String name = in.currentName();
      in.nextToken();
      fields.put(name, value(in));
    }
    return fields;
  }

  private static @Nullable Object value(JsonParser in) throws IOException {
    return switch (in.currentToken()) {
      case START_OBJECT -> fields(in);
      case START_ARRAY -> {
        List<Object> items = new ArrayList<>();
        while (in.nextToken() != JsonToken.END_ARRAY) {
          items.add(value(in));
        }
        yield items;
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> in.getNumberValue();
      case VALUE_TRUE, VALUE_FALSE -> in.getBooleanValue();
      case VALUE_NULL -> null;
      default -> in.getText();
    };
  }
}
