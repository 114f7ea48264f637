package org.lightloop.formats.events;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import org.lightloop.api.data.EventChunk;
import org.lightloop.api.device.Size;

/** Prophesee's EVT 2.0, EVT 3.0 or DAT, header first, from a file or a live source. */
public final class EventStream {
  private static final int BUFFER = 1 << 16;
  private static final Size LARGEST_RAW = new Size(1 << 11, 1 << 11);
  private static final Size LARGEST_DAT = new Size(1 << 14, 1 << 14);

  private final InputStream in;
  private final EventHeader header;
  private final Optional<Size> sensor;
  private final WordDecoder decoder;
  private final ByteBuffer words =
      ByteBuffer.allocate(BUFFER).order(ByteOrder.LITTLE_ENDIAN).flip();
  private boolean cut;

  /** Blocks until the header is read. The caller closes the source. */
  public EventStream(InputStream source) throws IOException {
    PushbackInputStream rest = new PushbackInputStream(source, EventHeader.LONGEST_LINE);
    in = rest;
    try {
      header = EventHeader.read(rest);
      sensor = header.sensor();
      decoder =
          switch (header.format()) {
            case "EVT2" -> new Evt2Decoder(sensor.orElse(LARGEST_RAW));
            case "EVT3" -> new Evt3Decoder(sensor.orElse(LARGEST_RAW));
            case "DAT2" -> DatDecoder.start(rest, sensor.orElse(LARGEST_DAT));
            case "EVT21", "EVT2.1" -> throw unread("EVT 2.1");
            case String other -> throw unread(other.replaceFirst("^DAT", "DAT version "));
          };
    } catch (EOFException e) {
      throw new DamagedStreamException("truncated: it is cut off within its header");
    }
  }

  private static DamagedStreamException unread(String format) {
    return new DamagedStreamException(
        "its format is " + format + "; Lightloop reads EVT 2.0, EVT 3.0 and DAT version 2");
  }

  public Optional<Size> sensor() {
    return sensor;
  }

  /** The camera's serial number, if the header has it. */
  public Optional<String> serial() {
    return Optional.ofNullable(header.values().get("serial_number"));
  }

  /**
   * Blocks only until a word has arrived, so a chunk may hold no event. It is valid until the next
   * call. Empty at the end of the stream.
   */
  public Optional<EventChunk> next() throws IOException {
    while (words.remaining() < decoder.wordBytes()) {
      if (!refill()) {
        cut |= words.hasRemaining() || decoder.isWithinEvent();
        return Optional.empty();
      }
    }
    return Optional.of(decoder.decode(words));
  }

  private boolean refill() throws IOException {
    words.compact();
    try {
      int read = in.read(words.array(), words.position(), words.remaining());
      words.position(words.position() + Math.max(read, 0));
      return read >= 0;
    } catch (EOFException endOfGzip) {
      cut = true;
      return false;
    } finally {
      words.flip();
    }
  }

  /** Whether the stream ended in the middle of a word or an event. */
  public boolean isCut() {
    return cut;
  }

  /** How far the camera's clock has come, events or none; negative before the first time word. */
  public long micros() {
    return decoder.micros;
  }

  /**
   * Counts the skipped steps of the time-high word and the words of no known kind. A converted file
   * may have these; from a camera they mean that bytes were lost or changed.
   */
  public long irregularities() {
    return decoder.irregularities;
  }
}
