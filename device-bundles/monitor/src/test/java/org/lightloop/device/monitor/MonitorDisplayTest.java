package org.lightloop.device.monitor;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.slm.LookUpFile;
import org.lightloop.slm.PictureFile;
import org.lightloop.testkit.Prerequisites;
import org.lightloop.testkit.Xvfb;

class MonitorDisplayTest {
  private static final Size SMALL = new Size(6, 10);

  @TempDir static Path folder;
  private static Xvfb server;

  @BeforeAll
  static void start() {
    server = new Xvfb(folder, SMALL, new Size(1024, 1280));
  }

  @AfterAll
  static void stop() {
    Optional.ofNullable(server).ifPresent(Xvfb::close);
  }

  private static MonitorSettings settings(String... more) {
    Stream<String> usual =
        Stream.of("display=" + server.display(), "screen=0", "width=10", "height=6");
    return SettingTree.parse(Stream.concat(usual, Stream.of(more)).toArray(String[]::new))
        .bind(MonitorSettings.class);
  }

  private static GreyFrame noise(Size size, long seed) {
    byte[] levels = new byte[size.pixels()];
    new SplittableRandom(seed).nextBytes(levels);
    return new GreyFrame(size, levels);
  }

  private static void assertSays(Class<? extends Exception> type, String words, String... more) {
    String message = assertThrows(type, () -> new MonitorDisplay(settings(more))).getMessage();
    assertTrue(message.contains(words), message);
  }

  @Test
  void showsAHamamatsusPhaseWithItsCorrectionOnEveryPixel() {
    Path file = Prerequisites.realData("lab/slm-hamamatsu/CAL_LSH0905549_1013nm.bmp");
    byte[] correction = PictureFile.read(file).levels();
    GreyFrame phase = noise(new Size(1024, 1272), 1);
    byte[] expected = new byte[1024 * 1280];
    for (int at = 0; at < correction.length; at++) {
      int sum = Byte.toUnsignedInt(phase.levels()[at]) + Byte.toUnsignedInt(correction[at]);
      expected[at / 1272 * 1280 + at % 1272] = (byte) (sum % 256 * 211 / 256);
    }
    try (MonitorDisplay slm =
        new MonitorDisplay(
            settings(
                "screen=1",
                "width=1280",
                "height=1024",
                "region.width=1272",
                "correction=" + file,
                "two_pi=211",
                "settle=0ms"))) {
      slm.show(phase);
      assertArrayEquals(expected, server.picture(1).levels());
    }
  }

  @Test
  void placesFlipsAndLooksUpAPictureAndWaitsForItByDefault() throws IOException {
    int[] table = IntStream.range(0, 256).map(level -> 255 - level).toArray();
    Path lut = Files.writeString(folder.resolve("inverse.lut"), LookUpFile.format(table));
    try (MonitorDisplay lcd =
        new MonitorDisplay(
            settings("lut=" + lut, "region.x=7", "region.y=4", "region.flip_x=true"))) {
      long start = System.nanoTime();
      lcd.show(new GreyFrame(new Size(2, 3), new byte[] {1, 2, 3, 4, 5, (byte) 128}));
      assertTrue(System.nanoTime() - start >= Duration.ofMillis(300).toNanos());
      byte[] expected = new byte[60];
      Arrays.fill(expected, (byte) 255);
      System.arraycopy(new byte[] {~3, ~2, ~1}, 0, expected, 47, 3);
      System.arraycopy(new byte[] {127, ~5, ~4}, 0, expected, 57, 3);
      assertArrayEquals(expected, server.picture(0).levels());
      assertThrows(BadInputException.class, () -> lcd.show(noise(SMALL, 1)));
    }
  }

  @Test
  void showsTheSamePictureAgainIfAnotherWindowHasCoveredIt() {
    GreyFrame picture = noise(SMALL, 1);
    try (MonitorDisplay lcd = new MonitorDisplay(settings("settle=0ms"))) {
      lcd.show(picture);
      try (MonitorDisplay intruder =
          new MonitorDisplay(settings("settle=0ms", "display=" + server.display() + ".0"))) {
        intruder.show(noise(SMALL, 2));
        lcd.show(picture);
        assertArrayEquals(picture.levels(), server.picture(0).levels());
      }
    }
    assertTrue(
        Thread.getAllStackTraces().keySet().stream()
            .noneMatch(each -> each.getName().startsWith("AWT")));
  }

  @Test
  void namesAWrongScreenOrDisplay() {
    assertSays(DeviceException.class, "the screens are 0 (10 by 6), 1 (1280 by 1024)", "screen=1");
    assertSays(
        DeviceException.class, "no display to draw on", "display=" + server.display() + ".7");
  }

  @Test
  void refusesFilesThatDoNotSuitTheScreen() throws IOException {
    Path lut = Prerequisites.realData("lab/slm-meadowlark/slm5721_at1064.LUT");
    assertSays(BadInputException.class, "goes up to 1528", "lut=" + lut);
    assertSays(BadInputException.class, "not both", "lut=" + lut, "two_pi=200");
    Path narrow =
        Files.write(folder.resolve("narrow.bmp"), PictureFile.bitmap(noise(new Size(6, 8), 1)));
    assertSays(BadInputException.class, "set 'region'", "correction=" + narrow);
    assertSays(BadInputException.class, "do not fit", "correction=" + narrow, "correction_x=3");
  }
}
