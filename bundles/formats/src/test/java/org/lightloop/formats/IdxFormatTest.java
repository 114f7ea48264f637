package org.lightloop.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;

class IdxFormatTest {
  private final DataFiles files = new InstalledFormats();
  @TempDir Path folder;

  @Test
  void readsBigEndianNumbersGzippedOrNot() throws IOException {
    RandomGenerator random = Seeds.stream(1, "idx");
    for (int trial = 0; trial < 20; trial++) {
      int[] shape = random.ints(random.nextInt(1, 4), 1, 6).toArray();
      float[] values = new float[IntStream.of(shape).reduce(1, Math::multiplyExact)];
      ByteBuffer bytes = ByteBuffer.allocate(4 * (1 + shape.length + values.length));
      bytes.putInt(0x0D00 + shape.length);
      IntStream.of(shape).forEach(bytes::putInt);
      for (int at = 0; at < values.length; at++) {
        values[at] = random.nextFloat();
        bytes.putFloat(values[at]);
      }
      assertEquals(DataArray.of(values, shape), files.read(saved(bytes.array(), trial % 2 == 0)));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void refusesDamageByName(boolean gzipped) throws IOException {
    Path file = saved(new byte[] {0, 0, 8, 2, 0, 0, 0, 1, 0, 0, 0, 3, 7, 8, 9}, gzipped);
    Refusals.assertEveryTruncationRefused(file);
    for (Map<String, DataArray> read : Refusals.survivorsOfDamage(file)) {
      assertTrue(!gzipped || read.equals(files.readAll(file)));
    }
  }

  @Test
  void namesWhatIsWrongWithAPath() throws IOException {
    Refusals.assertRefused(folder.resolve("absent"), "no such file");
    Refusals.assertRefused(folder, "is a folder");
    Refusals.assertRefused(
        Files.writeString(folder.resolve("page"), "<html>"), "installed formats");
  }

  private Path saved(byte[] bytes, boolean gzipped) throws IOException {
    Path file = folder.resolve("data");
    try (OutputStream plain = Files.newOutputStream(file);
        OutputStream out = gzipped ? new GZIPOutputStream(plain) : plain) {
      out.write(bytes);
    }
    return file;
  }
}
