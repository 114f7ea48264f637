package org.lightloop.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.data.DataArray;
import org.lightloop.testkit.Prerequisites;

/** FFmpeg writes the files and says what is in them. */
class AviFormatTest {
  @TempDir Path folder;

  private static byte[] ffmpeg(String... arguments) throws Exception {
    Prerequisites.require(
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(each -> Files.isExecutable(Path.of(each, "ffmpeg"))),
        "install the package ffmpeg");
    List<String> command = new ArrayList<>(List.of("ffmpeg", "-nostdin", "-v", "error"));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    byte[] output = process.getInputStream().readAllBytes();
    assertEquals(0, process.waitFor());
    return output;
  }

  /** One run writes them all, as FFmpeg is slow to start. */
  private List<Path> videos(String... options) throws Exception {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-f", "lavfi", "-i", "testsrc2=50x36:d=0.24", "-f", "lavfi", "-i", "sine=d=0.24"));
    List<Path> files = new ArrayList<>();
    for (String each : options) {
      files.add(folder.resolve(files.size() + ".avi"));
      arguments.addAll(
          List.of(("-map 1 -map 0 -c:a pcm_u8 -ar 2000 -threads 1 " + each).split(" ")));
      arguments.add(files.getLast().toString());
    }
    ffmpeg(arguments.toArray(String[]::new));
    return files;
  }

  private static void assertAgreesWithFfmpeg(
      Path file, List<Integer> shape, int mostError, double meanError) throws Exception {
    byte[] expected = ffmpeg("-i", file.toString(), "-f", "rawvideo", "-pix_fmt", "gray", "-");
    DataArray frames = new InstalledFormats().read(file);
    assertEquals(shape, frames.shape());
    assertEquals(expected.length, frames.length());
    var errors =
        IntStream.range(0, expected.length)
            .map(at -> Math.abs((expected[at] & 0xFF) - (int) frames.real(at)))
            .summaryStatistics();
    assertTrue(
        errors.getMax() <= mostError && errors.getAverage() <= meanError, file + " " + errors);
  }

  /** MPEG-4 leaves the rounding of its inverse DCT to each decoder. */
  @ParameterizedTest
  @CsvSource({"handclapping, 378", "jogging, 415"})
  void kthVideosAgreeWithFfmpeg(String action, int frames) throws Exception {
    Path file = Prerequisites.realData("kth/person01_" + action + "_d1_uncomp.avi");
    assertAgreesWithFfmpeg(file, List.of(frames, 120, 160), 4, 0.1);
    assertEquals(List.of(3, 120, 160), new InstalledFormats().readFirst(file, 3).shape());
  }

  @Test
  void everyLayoutAgreesWithFfmpeg() throws Exception {
    String raw = "-c:v rawvideo -pix_fmt ";
    for (Path file :
        videos(
            raw + "gray",
            raw + "pal8",
            raw + "bgr24 -flipped_raw_rgb 1",
            raw + "bgra",
            raw + "yuv420p",
            raw + "uyvy422",
            "-c:v mpeg4 -flags +mv4+global_header")) {
      assertAgreesWithFfmpeg(file, List.of(6, 36, 50), 2, 0.5);
    }
  }

  @Test
  void whatWouldBeDecodedWronglyIsRefusedByName() throws Exception {
    List<Path> files =
        videos(
            "-c:v mpeg4 -bf 1",
            "-c:v mpeg4 -flags +qpel",
            "-c:v mpeg4 -flags +ildct",
            "-c:v mpeg4 -ps 50",
            "-c:v mpeg4 -data_partitioning 1",
            "-c:v mjpeg");
    List<String> causes =
        List.of("B-frames", "quarter pixels", "interlacing", "slices", "frame 1", "codec MJPG");
    for (int at = 0; at < files.size(); at++) {
      Refusals.assertRefused(files.get(at), causes.get(at));
    }
  }

  @Test
  void damageIsRefusedOrReadWithoutACrash() throws Exception {
    Path file = videos("-c:v mpeg4 -q:v 2").getFirst();
    byte[] whole = Files.readAllBytes(file);
    Refusals.assertRefused(
        Files.write(folder.resolve("cut.avi"), Arrays.copyOf(whole, whole.length - 600)),
        "truncated");
    Refusals.survivorsOfDamage(file);
  }
}
