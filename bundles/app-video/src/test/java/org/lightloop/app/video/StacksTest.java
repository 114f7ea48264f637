package org.lightloop.app.video;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Size;
import org.lightloop.testkit.Prerequisites;

class StacksTest {
  @TempDir Path folder;

  @Test
  void aPixelGivesAnEventForEachContrastStep() {
    // From black to white is log(1.25 / 0.25), or 6.4 steps. A grey of 10 is 0.6 of a step.
    EventCamera camera = new EventCamera(new byte[] {0, 0, 0}, 0.25);
    assertEquals("0+0+0+0+0+0+", events(camera, 255, 10, 0));
    assertEquals("1+", events(camera, 255, 20, 0));
    assertEquals("0-0-0-0-0-0-1-", events(camera, 0, 0, 0));
  }

  @Test
  void aPixelIsLitByMoreThanOneOnEventWithinTheStack() throws IOException {
    // Each event is a time in milliseconds, a column and a polarity.
    Path file =
        recording(
            0, 0, 1, 1, 1, 1, 2, 2, 1, 3, 2, 0, 4, 2, 0, 5, 1, 1, 15, 0, 1, 25, 2, 1, 26, 3, 1, 27,
            3, 1);
    Video video = readRecording(file);
    assertEquals(
        List.of("{0, 1}", "{3}"), Scenes.lit(video).stream().map(BitSet::toString).toList());
    assertFalse(video.cut());
  }

  @Test
  void aSilenceEmptiesTheStack() throws IOException {
    Video video =
        readRecording(
            recording(
                0, 0, 1, 1, 0, 1, 2, 5, 1, 2_000_000, 5, 1, 2_000_001, 1, 1, 2_000_002, 1, 1));
    assertEquals(List.of("{0}", "{1}"), Scenes.lit(video).stream().map(BitSet::toString).toList());
  }

  @Test
  void aCutRecordingGivesWhatItHoldsAndSaysSo() throws IOException {
    Path file = recording(0, 4, 1, 1, 4, 1, 2, 5, 1);
    byte[] whole = Files.readAllBytes(file);
    Video video = readRecording(Files.write(file, Arrays.copyOf(whole, whole.length - 3)));
    assertEquals("[{4}]", Scenes.lit(video).toString());
    assertTrue(video.cut());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"faery/evt2.raw", "expelliarmus/evt3_sample.raw", "tonic/sample_ncars.dat"})
  void realRecordingsGiveStacks(String name) {
    Path file = Prerequisites.realData("events").resolve(name);
    List<BitSet> stacks =
        Scenes.lit(Scenes.read(file, "stacks.frame_time=1ms", "stacks.frames=30").getFirst());
    assertTrue(stacks.stream().allMatch(lit -> lit.cardinality() < 96 * 96 / 2));
    Scenes.assertRefused("has no frames", () -> Scenes.read(file, "stacks.kind=frames"));
  }

  @Test
  void centringTakesOutWalkingAcrossTheFrame() {
    assertEquals(
        Scenes.lit(read(Scenes.standing(10, 6), "stacks.frames=2")),
        Scenes.lit(read(Scenes.masks(10, 3, 9, 17, 22, 30, 41), "stacks.frames=2")));
  }

  @Test
  void noStackSpansEmptyFrames() {
    DataArray masks = Scenes.masks(10, -1, 5, 5, 5, 5, -1, -1, 9, 9, -1, 30, 30, 30, -1);
    assertEquals(3, read(masks, "stacks.frames=2").stacks().size());
    assertEquals(1, read(masks, "stacks.frames=9").stacks().size());
    Scenes.assertRefused("nothing is seen", () -> read(Scenes.masks(10, -1, -1, -1)));
  }

  @Test
  void aBlockTakesEveryNthSilhouette() {
    Video video =
        read(Scenes.standing(10, 8), "stacks.kind=frames", "stacks.frames=2", "stacks.every=3");
    assertEquals(5, video.stacks().size());
    List<BitFrame> planes = video.stacks().getFirst().planes();
    assertArrayEquals(planes.get(0).words(), planes.get(1).words());
    assertNotEquals(Scenes.lit(video).get(0), Scenes.lit(video).get(1));
  }

  @Test
  void aSubjectIsFoundBeforeAGradedBackground() {
    DataArray masks = Scenes.standing(10, 1);
    RandomGenerator noise = Seeds.stream(1, "noise");
    int[] grey = new int[masks.length()];
    Arrays.setAll(
        grey, i -> masks.real(i) > 0 ? 20 : 100 + 3 * (i / Scenes.WIDTH) + noise.nextInt(20));
    grey[Scenes.WIDTH * 5 + 50] = 0;
    Silhouette found =
        Silhouette.of(new Segmenter(new Size(Scenes.HEIGHT, Scenes.WIDTH), 30).mask(grey));
    assertEquals(22.5, found.column(), 0.5);
    assertEquals(25, found.height(), 1);
    assertTrue(
        IntStream.range(0, grey.length).allMatch(i -> masks.real(i) == 0 || found.mask().isOn(i)));
  }

  @Test
  void timeMayBeTheLastAxisOfMasksThatDifferInLength() {
    Path file = folder.resolve("masks.npz");
    Scenes.FILES.write(
        file, Map.of("a", timeLast(Scenes.standing(10, 5)), "b", timeLast(Scenes.standing(10, 6))));
    assertEquals(
        Scenes.lit(read(Scenes.standing(10, 5), "stacks.frames=2")),
        Scenes.lit(Scenes.read(file, "stacks.frames=2").getFirst()));
  }

  private static DataArray timeLast(DataArray video) {
    int frames = video.shape().getFirst();
    float[] values = new float[video.length()];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) video.real(i % frames * (values.length / frames) + i / frames);
    }
    return DataArray.of(values, Scenes.HEIGHT, Scenes.WIDTH, frames);
  }

  @Test
  void whatIsNotAVideoIsRefused() {
    Scenes.assertRefused("has shape [2, 2]", () -> read(DataArray.of(new float[4], 2, 2)));
    Scenes.assertRefused("NaN", () -> read(DataArray.of(new float[] {Float.NaN}, 1, 1, 1)));
  }

  private Video read(DataArray array, String... settings) {
    Scenes.FILES.write(folder.resolve("clip.npy"), Map.of("", array));
    return Scenes.read(folder.resolve("clip.npy"), settings).getFirst();
  }

  private static Video readRecording(Path file) {
    return Scenes.read(file, "stacks.side=8", "stacks.frames=2", "stacks.frame_time=10ms")
        .getFirst();
  }

  private Path recording(int... events) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);
    bytes.put("% Version 2\n% Height 8\n% Width 8\n".getBytes(StandardCharsets.US_ASCII));
    bytes.put((byte) 0x0C).put((byte) 8);
    for (int at = 0; at < events.length; at += 3) {
      bytes.putInt(1000 * events[at]).putInt(events[at + 1] | events[at + 2] << 28);
    }
    return Files.write(folder.resolve("clip.dat"), Arrays.copyOf(bytes.array(), bytes.position()));
  }

  private static String events(EventCamera camera, int first, int second, int third) {
    StringBuilder seen = new StringBuilder();
    camera.see(
        new byte[] {(byte) first, (byte) second, (byte) third},
        (pixel, on) -> seen.append(pixel).append(on ? '+' : '-'));
    return seen.toString();
  }
}
