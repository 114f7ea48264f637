package org.lightloop.formats;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Opens files that may be gzipped. Downloads often keep the name and lose the compression. */
final class Gzip {
  private static final int BUFFER = 1 << 16;

  private Gzip() {}

  static InputStream openEitherWay(Path file) throws IOException {
    InputStream in = new BufferedInputStream(Files.newInputStream(file), BUFFER);
    try {
      in.mark(2);
      boolean gzipped = (in.read() | in.read() << 8) == GZIPInputStream.GZIP_MAGIC;
      in.reset();
      return gzipped ? new GZIPInputStream(in, BUFFER) : in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }
}
