package org.lightloop.app.video;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Score;
import org.lightloop.api.application.Split;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.testkit.GradientCheck;

class VideoClassificationTest {
  @TempDir Path folder;
  private Path masks;

  @BeforeEach
  void write() {
    Map<String, DataArray> videos = new TreeMap<>();
    for (String name :
        "ann_run ann_wave1 ann_wave2 bob_run1 bob_run2 bob_wave1 cy_run cy_wave1".split(" ", 0)) {
      videos.put(name, Scenes.standing(name.contains("run") ? 28 : 10, 7));
    }
    masks = folder.resolve("masks.npz");
    Scenes.FILES.write(masks, videos);
  }

  @Test
  void splitsByPersonAndTellsTakesFromActions() {
    VideoTask task = open("people.test=cy");
    assertEquals(List.of("run", "wave1", "wave2"), task.description().outputs());
    assertEquals(List.of("cy_run", "cy_wave1"), names(task.test()));
    assertEquals(6 * 4, task.size(Split.TRAIN));
    assertEquals(List.of(0, 0, 1, 1), Stream.of(0, 11, 12, 23).map(task::group).toList());
    assertEquals(
        List.of("bob_run1", "bob_run2", "bob_wave1"),
        names(open("people.test=cy", "people.train=bob").train()));
  }

  @Test
  void aShareKeepsEveryActionAndLeavesTheTestAlone() {
    VideoTask task = open("people.test=cy", "training_share=0.25");
    assertEquals(3 + 2 + 1, task.size(Split.TRAIN));
    assertEquals(8, task.size(Split.TEST));
  }

  @Test
  void mostVotesWinAndSumsPartATie() {
    VideoTask task = open("people.test=cy", "actions=[run, wave1]");
    float[][] outputs = {{2, 1}, {2, 1}, {2, 1}, {0, 90}, {5, 0}, {5, 0}, {0, 1}, {0, 1}};
    Score score =
        task.score(new Batch(Split.TEST, IntStream.range(0, 8).toArray()), List.of(outputs));
    assertEquals("{accuracy=0.5, stack_accuracy=0.625}", score.metrics().toString());
    outputs[7][1] = 20;
    task.writePredictions(List.of(outputs), folder.resolve("out.npy"));
    assertEquals(DataArray.of(new long[] {0, 1}, 2), Scenes.FILES.read(folder.resolve("out.npy")));
  }

  @Test
  void theFramesOfABlockAreMovedTogether() {
    VideoTask task =
        open(
            "people.test=cy",
            "stacks.kind=frames",
            "stacks.frames=2",
            "stacks.every=3",
            "augment.shift=0.2");
    try (GradientCheck check = new GradientCheck();
        Tape tape = check.tape()) {
      Tensor twice = task.inputs(new Batch(Split.TRAIN, new int[] {0, 0}), tape, true);
      assertArrayEquals(twice.sample(0).part(0, 2).toArray(), twice.sample(0).part(1, 2).toArray());
      assertFalse(Arrays.equals(twice.sample(0).toArray(), twice.sample(1).toArray()));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "loss=mse|name the people to test on, of [ann, bob, cy]",
        "people.test=cyy|names 'cyy'",
        "people.test=cy;people.train=cy,ann|both a training and a test person",
        "people.test=ann,bob,cy|no video of a training person",
        "people.test=ann|ann_wave2: shows 'wave2'",
        "people.test=cy;actions=run,skip|'skip', which no training video shows",
        "people.test=cy;actions=skip|no video in the data shows",
        "people.test=cy;actions=run|two actions or more",
        "people.split_file=absent.txt|cannot be read"
      })
  void refusesWithTheReason(String settings, String message) {
    Scenes.assertRefused(message, () -> open(settings.split(";", 0)));
  }

  @Test
  void aFolderMayNotHoldAVideoTwiceOrWithoutAName() throws IOException {
    Path copy = Files.copy(masks, folder.resolve("copy.npz"));
    Scenes.assertRefused("is in both", () -> Scenes.open(folder, "people.test=cy"));
    Files.move(copy, folder.resolve("clip.npy"));
    Scenes.assertRefused("must begin person_action", () -> Scenes.open(folder, "people.test=cy"));
  }

  @Test
  void aSplitFileNamesThePeopleAndTheFrames() throws IOException {
    String text = "Training: ann\r\nValidation: bob\r\nTest: cy \r\n\r\ncy_run\t\tframes\t2-6\r\n";
    Files.writeString(folder.resolve("00sequences.txt"), "\uFEFF" + text);
    VideoTask task = Scenes.open(folder, "stacks.frames=3");
    assertEquals(List.of(6, 2 + 4), List.of(task.train().videos().size(), task.size(Split.TEST)));
    assertEquals(
        List.of("ann_run", "ann_wave1", "ann_wave2"),
        names(Scenes.open(folder, "people.test=bob").train()));
    Files.writeString(folder.resolve("00sequences.txt"), text.replace("2-6", "6-2"));
    Scenes.assertRefused("00sequences.txt:5: '6-2'", () -> Scenes.open(folder));
  }

  private VideoTask open(String... settings) {
    return Scenes.open(
        masks,
        Stream.concat(Stream.of("stacks.frames=3"), Stream.of(settings)).toArray(String[]::new));
  }

  private static List<String> names(StackList stacks) {
    return stacks.videos().stream().map(Video::name).toList();
  }
}
