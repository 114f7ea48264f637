package org.lightloop.formats;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;

class ImageFormatTest {
  private final DataFiles files = new InstalledFormats();
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"png, 255", "png, 65535", "tiff, 255", "tiff, 65535", "bmp, 255"})
  void keepsEveryGreyLevel(String format, int white) throws IOException {
    int[] levels = Seeds.stream(1, format).ints(15, 0, white + 1).toArray();
    BufferedImage image =
        new BufferedImage(
            5, 3, white == 255 ? BufferedImage.TYPE_BYTE_GRAY : BufferedImage.TYPE_USHORT_GRAY);
    image.getRaster().setPixels(0, 0, 5, 3, levels);
    DataArray read = files.read(saved(image, format));
    assertEquals(List.of(3, 5), read.shape());
    assertArrayEquals(levels, IntStream.range(0, 15).map(at -> (int) read.real(at)).toArray());
  }

  @Test
  void colourBecomesLumaAndDarkInkGoesOnWhite() throws IOException {
    BufferedImage image = new BufferedImage(2, 1, BufferedImage.TYPE_INT_ARGB);
    image.setRGB(0, 0, 0xFFFF0000);
    assertArrayEquals(new float[] {76, 255}, files.read(saved(image, "png")).toFloats());
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "jpeg", "tiff"})
  void refusesDamageByName(String format) throws IOException {
    BufferedImage image = new BufferedImage(32, 32, BufferedImage.TYPE_BYTE_GRAY);
    image
        .getRaster()
        .setPixels(0, 0, 32, 32, Seeds.stream(1, "noise").ints(1024, 0, 256).toArray());
    Path file = saved(image, format);
    assertFalse(Refusals.survivorsOfDamage(file).isEmpty());
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length - 100));
    Refusals.assertRefused(file, "unreadable image");
  }

  private Path saved(BufferedImage image, String format) throws IOException {
    Path file = folder.resolve("a." + format);
    assertTrue(ImageIO.write(image, format, file.toFile()));
    return file;
  }
}
