package org.lightloop.formats;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFormat;

/** NumPy's file of one array, versions 1 to 3. */
final class NpyFormat implements DataFormat {
  private static final int CHUNK = 1 << 16;

  @Override
  public String name() {
    return "npy";
  }

  @Override
  public boolean recognises(byte[] head) {
    return Arrays.equals(Arrays.copyOf(head, NpyHeader.SIGNATURE.length), NpyHeader.SIGNATURE);
  }

  @Override
  public Map<String, DataArray> read(Path file) throws IOException {
    return readFirst(file, Integer.MAX_VALUE);
  }

  @Override
  public Map<String, DataArray> readFirst(Path file, int rows) throws IOException {
    try (InputStream in = Gzip.openEitherWay(file)) {
      return Map.of("", NpyHeader.read(in).read(in, rows));
    }
  }

  @Override
  public void write(Map<String, DataArray> arrays, OutputStream out) throws IOException {
    if (arrays.size() != 1) {
      throw new BadInputException(
          "an .npy file holds one array, and there are " + arrays.size() + "; use .npz");
    }
    writeArray(arrays.values().iterator().next(), out);
  }

  static void writeArray(DataArray array, OutputStream out) throws IOException {
    out.write(NpyHeader.of(array));
    int size = array.bytes().limit();
    byte[] chunk = new byte[Math.min(CHUNK, size)];
    for (int at = 0; at < size; at += chunk.length) {
      int length = Math.min(chunk.length, size - at);
      array.bytes().get(at, chunk, 0, length);
      out.write(chunk, 0, length);
    }
  }
}
