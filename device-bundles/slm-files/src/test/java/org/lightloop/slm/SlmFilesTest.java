package org.lightloop.slm;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;
import org.lightloop.testkit.Prerequisites;

class SlmFilesTest {
  private static final int[] TABLE = IntStream.range(0, 256).map(level -> 255 - level).toArray();

  @TempDir Path folder;

  private static void assertRefused(String words, Runnable reading) {
    String message = assertThrows(BadInputException.class, reading::run).getMessage();
    assertTrue(message.contains(words), message);
  }

  @Test
  void readsHamamatsusCorrectionByteForByte() throws IOException {
    Path file = Prerequisites.realData("lab/slm-hamamatsu/CAL_LSH0905549_1013nm.bmp");
    GreyFrame picture = PictureFile.read(file);
    assertEquals(new Size(1024, 1272), picture.size());
    byte[] raw = Files.readAllBytes(file);
    for (int row = 0; row < 1024; row++) {
      int stored = 1078 + (1023 - row) * 1272;
      assertTrue(
          Arrays.equals(
              raw, stored, stored + 1272, picture.levels(), row * 1272, (row + 1) * 1272));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "level,value|%d,%d,",
        "sep=;|\"%d\";\"%d\"",
        "SLM 5721 at 1064 nm|%d.000e+00 %d0e-01"
      })
  void readsATableAsSpreadsheetsAndNumPySaveIt(String heading, String row) throws IOException {
    List<String> lines = new ArrayList<>(List.of(heading));
    IntStream.range(0, 256).forEach(level -> lines.add(row.formatted(level, TABLE[level])));
    lines.add(",,");
    assertTrue(Arrays.equals(TABLE, LookUpFile.read(Files.write(folder.resolve("a.csv"), lines))));
  }

  @Test
  void readsMeadowlarksTable() {
    int[] values = LookUpFile.read(Prerequisites.realData("lab/slm-meadowlark/slm5721_at1064.LUT"));
    assertEquals(List.of(1, 74, 1528), List.of(values[0], values[1], values[255]));
  }

  @Test
  void aBitmapKeepsEveryLevel() throws IOException {
    byte[] levels = new byte[37 * 7];
    for (int at = 0; at < levels.length; at++) {
      levels[at] = (byte) at;
    }
    byte[] bitmap = PictureFile.bitmap(new GreyFrame(new Size(7, 37), levels));
    assertArrayEquals(levels, PictureFile.read(Files.write(folder.resolve("a"), bitmap)).levels());
    Path cut = Files.write(folder.resolve("cut.bmp"), Arrays.copyOf(bitmap, bitmap.length - 50));
    assertRefused("cut short", () -> PictureFile.read(cut));
  }

  @Test
  void refusesColourAndDepth() throws IOException {
    Path file = folder.resolve("a.png");
    BufferedImage colour = new BufferedImage(2, 1, BufferedImage.TYPE_INT_RGB);
    colour.setRGB(0, 0, 0x808080);
    ImageIO.write(colour, "png", file.toFile());
    assertArrayEquals(new byte[] {(byte) 128, 0}, PictureFile.read(file).levels());
    colour.setRGB(1, 0, 0xFF0000);
    ImageIO.write(colour, "png", file.toFile());
    assertRefused("colour", () -> PictureFile.read(file));
    ImageIO.write(new BufferedImage(2, 1, BufferedImage.TYPE_USHORT_GRAY), "png", file.toFile());
    assertRefused("more than 8 bits", () -> PictureFile.read(file));
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,' '", "UTF-8,','", "UTF-8,;", "UTF-16LE,'\t'", "UTF-16BE,' '"})
  void readsATableAsEditorsSaveIt(String charset, String separator) throws IOException {
    String text = "\uFEFF# 520 nm\n" + LookUpFile.format(TABLE).replace(" ", separator) + "\n";
    Path file = folder.resolve("a.lut");
    Files.writeString(file, text.replace("\n", "\r\n"), Charset.forName(charset));
    assertArrayEquals(TABLE, LookUpFile.read(file));
  }

  @ParameterizedTest
  @CsvSource({
    "'7 248','8 248',line 8: expected the level 7",
    "'7 248','7 248.5',line 8: expected a level and a whole number",
    "'255 0','',has 255 levels"
  })
  void namesWhatIsWrongWithATable(String row, String wrong, String words) throws IOException {
    String text = LookUpFile.format(TABLE).replace("\n" + row, "\n" + wrong);
    Path file = Files.writeString(folder.resolve("a.lut"), text);
    assertRefused(words, () -> LookUpFile.read(file));
  }
}
