package org.lightloop.formats;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFormat;
import org.lightloop.api.data.NumberType;

/** Quick, Draw! strokes, simplified or raw, with a drawing on each line. Read as bitmaps. */
final class StrokeFormat implements DataFormat {
  private static final int MOST_POINTS = 100_000;

  private final JsonFactory json = new JsonFactory();

  @Override
  public String name() {
    return "ndjson";
  }

  @Override
  public boolean recognises(byte[] head) {
    try (JsonParser parser = json.createParser(head)) {
      // A list of drawings is recognised too, so that it is refused for what it is.
      JsonToken first = parser.nextToken();
      return (first == JsonToken.START_ARRAY ? parser.nextToken() : first)
          == JsonToken.START_OBJECT;
    } catch (IOException notJson) {
      return false;
    }
  }

  @Override
  public Map<String, DataArray> read(Path file) throws IOException {
    return readFirst(file, Integer.MAX_VALUE);
  }

  @Override
  public Map<String, DataArray> readFirst(Path file, int rows) throws IOException {
    ByteArrayOutputStream bitmaps = new ByteArrayOutputStream();
    int count = 0;
    try (InputStream in = Gzip.openEitherWay(file);
        JsonParser parser = json.createParser(in)) {
      try {
        for (; count < rows && parser.nextToken() != null; count++) {
          bitmaps.writeBytes(drawing(parser).bitmap());
          ArrayLayout.requireRoom(bitmaps.size());
        }
      } catch (JsonEOFException e) {
        throw refusal(parser, "truncated: the file ends inside a drawing");
      } catch (JsonProcessingException e) {
        // Jackson goes on to name the features that a programmer could enable.
        String cause = e.getOriginalMessage().replaceFirst(": enable `.*", "");
        throw refusal(parser, "not valid JSON (" + cause + ")");
      }
    }
    List<Integer> shape = List.of(count, Drawing.SIDE, Drawing.SIDE);
    return Map.of(
        "", new DataArray(NumberType.UINT8, shape, ByteBuffer.wrap(bitmaps.toByteArray())));
  }

  private static Drawing drawing(JsonParser parser) throws IOException {
    List<Drawing.Stroke> strokes = new ArrayList<>();
    expect(parser, JsonToken.START_OBJECT);
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      boolean wanted = parser.currentName().equals("drawing");
      parser.nextToken();
      if (wanted) {
        expect(parser, JsonToken.START_ARRAY);
        for (int room = MOST_POINTS; parser.nextToken() != JsonToken.END_ARRAY; ) {
          strokes.add(stroke(parser, room));
          room -= strokes.getLast().x().length;
        }
      } else {
        parser.skipChildren();
      }
    }
    if (strokes.isEmpty()) {
      throw refusal(parser, "there is no 'drawing' with strokes");
    }
    return new Drawing(strokes);
  }

  private static Drawing.Stroke stroke(JsonParser parser, int room) throws IOException {
    expect(parser, JsonToken.START_ARRAY);
    double[] x = coordinates(parser, room);
    double[] y = coordinates(parser, room);
    if (x.length != y.length || x.length == 0) {
      throw refusal(parser, "a stroke has " + x.length + " x and " + y.length + " y values");
    }
    // Raw files have a third list, of times.
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      parser.skipChildren();
    }
    return new Drawing.Stroke(x, y);
  }

  private static double[] coordinates(JsonParser parser, int room) throws IOException {
    parser.nextToken();
    expect(parser, JsonToken.START_ARRAY);
    DoubleStream.Builder values = DoubleStream.builder();
    for (int count = 1; parser.nextToken() != JsonToken.END_ARRAY; count++) {
      if (!parser.currentToken().isNumeric() || !Float.isFinite(parser.getFloatValue())) {
        throw refusal(parser, "a coordinate is not a finite number");
      } else if (count > room) {
        throw refusal(parser, "a drawing has more than " + MOST_POINTS + " points");
      }
      values.add(parser.getDoubleValue());
    }
    return values.build().toArray();
  }

  private static void expect(JsonParser parser, JsonToken token) throws IOException {
    if (parser.currentToken() != token) {
      throw refusal(
          parser, "not of the form {\"drawing\": [[[x, ...], [y, ...]], ...]}, one to a line");
    }
  }

  private static DamagedFileException refusal(JsonParser parser, String cause) {
    return new DamagedFileException("line " + parser.currentLocation().getLineNr() + ": " + cause);
  }
}
