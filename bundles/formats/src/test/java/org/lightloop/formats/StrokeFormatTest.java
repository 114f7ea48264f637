package org.lightloop.formats;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.testkit.Prerequisites;

class StrokeFormatTest {
  private static final String LINE = "{\"word\":\"a\",\"drawing\":[[[0,255],[40,40]]]}";

  private final DataFiles files = new InstalledFormats();
  @TempDir Path folder;

  @Test
  void drawsACentredLineOfThePensWidth() throws IOException {
    DataArray bitmap = files.read(saved(LINE));
    assertEquals(List.of(1, 28, 28), bitmap.shape());
    assertArrayEquals(
        new double[] {0, 189, 189, 0},
        IntStream.range(12, 16).mapToDouble(row -> bitmap.real(row * 28 + 10)).toArray());
    assertEquals(0, bitmap.real(13 * 28));
  }

  @Test
  void rawStrokesAndWindowsTextGiveTheSameBitmaps() throws IOException {
    DataArray clean = files.read(saved(LINE + "\n" + LINE));
    String raw = "{\"drawing\": [[[100.5, 610.5], [7, 7], [0, 35]]]}";
    String windows = "\uFEFF" + LINE + "\r\n\r\n" + raw + "\r\n";
    assertEquals(clean, files.read(saved(windows)));
    assertEquals(
        clean,
        files.read(Files.writeString(folder.resolve("wide"), windows, StandardCharsets.UTF_16LE)));
  }

  @Test
  void namesTheLineOfAFault() throws IOException {
    Refusals.assertRefused(
        saved(LINE + "\n{\"drawing\":[[[1,2],[3]]]}"), "line 2: a stroke has 2 x");
    Refusals.assertRefused(saved(LINE + "\n{\"drawing\":[[[1,2],[3"), "line 2: truncated");
    Refusals.assertRefused(saved("[" + LINE + "]"), "one to a line");
    Refusals.assertRefused(saved("{\"drawing\":[[[NaN],[1]]]}"), "token 'NaN')");
    Refusals.assertRefused(saved("{\"word\":1}"), "line 1: there is no 'drawing'");
  }

  @Test
  void damageIsReadOrRefusedByName() throws IOException {
    Refusals.assertEveryTruncationRefused(saved(LINE));
    assertFalse(Refusals.survivorsOfDamage(saved(LINE + "\n" + LINE)).isEmpty());
  }

  @Test
  void readsThePublishedFiles() {
    Path chairs = Prerequisites.realData("quickdraw/original-format-25/chair.ndjson");
    assertEquals(List.of(25, 28, 28), files.read(chairs).shape());
    assertEquals(List.of(3, 28, 28), files.readFirst(chairs, 3).shape());
  }

  private Path saved(String text) throws IOException {
    return Files.writeString(folder.resolve("a.ndjson"), text);
  }
}
