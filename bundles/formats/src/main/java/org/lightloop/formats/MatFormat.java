package org.lightloop.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.InflaterInputStream;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFormat;

/** MATLAB's files of versions 5 to 7: a header, then one element for each variable. */
final class MatFormat implements DataFormat {
  private static final int HEADER_BYTES = 128;
  private static final int VERSION_AT = 124;
  private static final int VERSION_5 = 0x100;
  private static final int TAG_BYTES = 8;
  private static final int COMPRESSED = 15;

  /** No deflated stream grows by more than this. */
  private static final int MOST_INFLATION = 1032;

  @Override
  public String name() {
    return "mat";
  }

  @Override
  public boolean recognises(byte[] head) {
    return new String(head, ISO_8859_1).startsWith("MATLAB ");
  }

  @Override
  public Map<String, DataArray> read(Path file) throws IOException {
    try (InputStream in = Gzip.openEitherWay(file)) {
      byte[] header = exactly(in, HEADER_BYTES);
      ByteOrder order =
          header[HEADER_BYTES - 1] == 'M' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
      if (ByteBuffer.wrap(header).order(order).getShort(VERSION_AT) != VERSION_5) {
        throw new DamagedFileException(
            "only MAT versions 5 to 7 are read, and not 7.3; save it again with the option -v7");
      }
      MatVariables variables = new MatVariables();
      // The library would miss a cut between variables and a wrong checksum, so it gets each alone.
      for (byte[] tag = in.readNBytes(TAG_BYTES); tag.length > 0; tag = in.readNBytes(TAG_BYTES)) {
        if (tag.length < TAG_BYTES) {
          throw new EOFException();
        }
        ByteBuffer fields = ByteBuffer.wrap(tag).order(order);
        boolean compressed = fields.getInt() == COMPRESSED;
        long length = Integer.toUnsignedLong(fields.getInt());
        ArrayLayout.requireRoom(length);
        InputStream body = new ByteArrayInputStream(exactly(in, (int) length));
        try (InputStream element = compressed ? new InflaterInputStream(body) : after(tag, body)) {
          variables.read(after(header, element), compressed ? length * MOST_INFLATION : length);
        }
      }
      return variables.arrays();
    }
  }

  private static InputStream after(byte[] start, InputStream rest) {
    return new SequenceInputStream(new ByteArrayInputStream(start), rest);
  }

  private static byte[] exactly(InputStream in, int length) throws IOException {
    byte[] bytes = in.readNBytes(length);
    if (bytes.length < length) {
      throw new EOFException();
    }
    return bytes;
  }
}
