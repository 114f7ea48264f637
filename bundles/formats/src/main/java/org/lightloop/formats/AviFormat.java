package org.lightloop.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFormat;
import org.lightloop.api.data.NumberType;
import org.lightloop.api.device.Size;

/** The first video stream of an AVI file, as frames by height by width of grey levels. */
final class AviFormat implements DataFormat {
  private static final int TAG_BYTES = 8;
  private static final int MOST_HEADER_BYTES = 1 << 20;
  private static final int LENGTH_AT = 32;

  @Override
  public String name() {
    return "avi";
  }

  @Override
  public boolean recognises(byte[] head) {
    String start = new String(head, ISO_8859_1);
    return start.startsWith("RIFF") && start.startsWith("AVI ", TAG_BYTES);
  }

  @Override
  public Map<String, DataArray> read(Path file) throws IOException {
    return readFirst(file, Integer.MAX_VALUE);
  }

  @Override
  public Map<String, DataArray> readFirst(Path file, int rows) throws IOException {
    try (InputStream in = Gzip.openEitherWay(file)) {
      return Map.of("", new Walk(in).frames(rows));
    }
  }

  /** One pass through the chunks. Lists are stepped into, since only their order matters. */
  private static final class Walk {
    private final InputStream in;
    private final List<byte[]> frames = new ArrayList<>();
    private int streams;
    private String videoPrefix = "";
    private long declaredFrames;
    private long seenFrames;
    private @Nullable FrameCodec codec;

    Walk(InputStream in) {
      this.in = in;
    }

    DataArray frames(int most) throws IOException {
      while (frames.size() < most) {
        byte[] tag = in.readNBytes(TAG_BYTES);
        if (tag.length < TAG_BYTES) {
          break;
        }
        chunk(new String(tag, 0, 4, ISO_8859_1), unsigned(tag, 4));
      }
      if (frames.size() < most && seenFrames < declaredFrames) {
        throw new DamagedFileException(
            "truncated: it has " + seenFrames + " of its " + declaredFrames + " frames");
      } else if (codec == null || frames.isEmpty()) {
        throw new DamagedFileException("it has no video frames");
      }
      Size size = codec.size();
      ByteBuffer all = ByteBuffer.allocate(frames.size() * size.pixels());
      frames.forEach(all::put);
      return new DataArray(
          NumberType.UINT8, List.of(frames.size(), size.height(), size.width()), all.flip());
    }

    private void chunk(String id, long length) throws IOException {
      if (id.equals("RIFF") || id.equals("LIST")) {
        in.skipNBytes(4);
      } else if (id.equals("strh") && videoPrefix.isEmpty()) {
        byte[] header = body(length, MOST_HEADER_BYTES);
        if (header.length >= LENGTH_AT + 4 && new String(header, ISO_8859_1).startsWith("vids")) {
          videoPrefix = String.format(Locale.ROOT, "%02dd", streams);
          declaredFrames = unsigned(header, LENGTH_AT);
        }
        streams++;
      } else if (id.equals("strf") && codec == null && !videoPrefix.isEmpty()) {
        codec =
            FrameCodec.of(
                ByteBuffer.wrap(body(length, MOST_HEADER_BYTES)).order(ByteOrder.LITTLE_ENDIAN));
      } else if (codec != null && id.startsWith(videoPrefix)) {
        frame(codec, body(length, ArrayLayout.MOST_BYTES));
      } else {
        in.skipNBytes(length + (length & 1));
      }
    }

    private void frame(FrameCodec decoder, byte[] packet) throws IOException {
      seenFrames++;
      ArrayLayout.requireRoom((frames.size() + 1.0) * decoder.size().pixels());
      // A recorder that missed a frame writes an empty one, and players show the last one again.
      Optional<byte[]> grey;
      try {
        grey = packet.length == 0 ? Optional.empty() : decoder.decode(packet);
      } catch (DamagedFileException e) {
        throw new DamagedFileException("frame " + seenFrames + ": " + e.getMessage());
      }
      if (grey.isPresent() || !frames.isEmpty()) {
        frames.add(grey.orElseGet(frames::getLast));
      }
    }

    private byte[] body(long length, long most) throws IOException {
      if (length > most) {
        throw new DamagedFileException("damaged: a chunk declares " + length + " bytes");
      }
      byte[] body = in.readNBytes((int) length);
      if (body.length < length) {
        throw new EOFException();
      }
      in.readNBytes((int) (length & 1));
      return body;
    }

    private static long unsigned(byte[] bytes, int at) {
      return Integer.toUnsignedLong(
          ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(at));
    }
  }
}
