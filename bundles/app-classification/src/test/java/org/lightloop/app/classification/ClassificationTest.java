package org.lightloop.app.classification;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.BadInputException;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Score;
import org.lightloop.api.application.Split;
import org.lightloop.api.application.Task;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.report.Figure;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.formats.InstalledFormats;
import org.lightloop.testkit.GradientCheck;
import org.lightloop.testkit.Prerequisites;

class ClassificationTest {
  private static final Batch TESTED = new Batch(Split.TEST, new int[] {0, 1, 2});

  private final DataFiles files = new InstalledFormats();
  private final GradientCheck check = new GradientCheck();
  @TempDir Path folder;

  @AfterEach
  void close() {
    check.close();
  }

  @Test
  void aTieNeverFavoursTheTruth() {
    Task task = open(1, 5, 5);
    Score score = task.score(TESTED, summaries(task, 3, 3, 3, 3, 0, 1));
    assertEquals(2 / 3.0, score.metrics().get("accuracy"), 1e-12);
    assertArrayEquals(
        new long[][] {{1, 0}, {1, 1}}, ((Figure.Confusion) score.figures().getFirst()).counts());
  }

  @Test
  void predictionsAreTheLabelsOfTheData() {
    Task task = open(1, 5, 5);
    task.writePredictions(summaries(task, 0, 1, 1, 0, 0, 1), folder.resolve("out.npy"));
    assertEquals(DataArray.of(new long[] {5, 1, 5}, 3), files.read(folder.resolve("out.npy")));
  }

  @Test
  void refusesATestLabelThatTrainingLacks() {
    String message = assertThrows(BadInputException.class, () -> open(1, 5, 7)).getMessage();
    assertTrue(message.contains("a.npz: the label '7'"), message);
  }

  @Test
  void onlyTrainingBatchesAreAugmented() {
    Task task = open(Prerequisites.root().resolve("examples/data/mnist"), "augment.shift=0.05");
    try (Tape tape = check.tape()) {
      float[] plain = task.inputs(TESTED, tape, false).floats().toArray();
      assertArrayEquals(plain, task.inputs(TESTED, tape, false).floats().toArray());
      assertFalse(Arrays.equals(plain, task.inputs(TESTED, tape, true).floats().toArray()));
    }
  }

  private List<float[]> summaries(Task task, float... outputs) {
    try (Tape tape = check.tape()) {
      Tensor output = tape.empty(3, 2);
      output.floats().copyFrom(outputs);
      return task.summarise(TESTED, output);
    }
  }

  private Task open(long... testLabels) {
    Path file = folder.resolve("a.npz");
    files.write(
        file,
        Map.of(
            "x_train", DataArray.of(new float[] {1, 2, 3, 4}, 2, 2),
            "y_train", DataArray.of(new long[] {5, 1}, 2),
            "x_test", DataArray.of(new float[] {5, 6, 7, 9, 9, 0}, 3, 2),
            "y_test", DataArray.of(testLabels, 3)));
    return open(file);
  }

  private Task open(Path path, String... settings) {
    return new Classification()
        .open(
            SettingTree.parse(settings).bind(Classification.Settings.class),
            new ApplicationContext(List.of(path), files, 1));
  }
}
