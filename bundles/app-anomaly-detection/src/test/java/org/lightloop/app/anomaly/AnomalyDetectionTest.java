package org.lightloop.app.anomaly;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.Seeds;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Split;
import org.lightloop.api.application.Task;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.formats.InstalledFormats;

class AnomalyDetectionTest {
  private static final float[][] CENTRES = {{0, 0}, {10, 0}, {0, 10}, {10, 10}};

  private final DataFiles files = new InstalledFormats();
  private final RandomGenerator random = Seeds.stream(1, "blobs");
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"spectral", "surplus"})
  void findsABlobThatTrainingLacks(String method) {
    Task task = open(4, "method=" + method);
    Map<String, Double> metrics = score(task);
    assertEquals(1, metrics.get("detection_rate"));
    assertEquals(1, metrics.get("accuracy"), 0.1);
    task.writePredictions(task.summarise(all(task), null), folder.resolve("out.npy"));
    assertEquals(-1, files.read(folder.resolve("out.npy")).real(3));
  }

  @Test
  void surplusKeepsToItsFalseAlarmsWhenNothingIsAnomalous() {
    Map<String, Double> metrics = score(open(3, "method=surplus", "false_alarms=0.1"));
    assertEquals(0.1, metrics.get("false_alarm_rate"), 0.07);
    assertFalse(metrics.containsKey("detection_rate"));
  }

  @Test
  void aRingEmbedsAsACircle() {
    int[][] ring =
        IntStream.range(0, 40)
            .mapToObj(at -> new int[] {(at + 1) % 40, (at + 39) % 40})
            .toArray(int[][]::new);
    for (double[] point : new SpectralEmbedding(ring).coordinates(3, random)) {
      assertEquals(1 / 40.0, point[1] * point[1] + point[2] * point[2], 1e-5);
    }
  }

  @Test
  void matchingIsNotGreedy() {
    assertArrayEquals(
        new int[] {1, 0, 2}, Matching.best(new int[][] {{9, 8, 0}, {7, 1, 0}, {2, 2, 0}}));
  }

  private static Map<String, Double> score(Task task) {
    return task.score(all(task), task.summarise(all(task), null)).metrics();
  }

  private static Batch all(Task task) {
    return new Batch(Split.TEST, IntStream.range(0, task.size(Split.TEST)).toArray());
  }

  private Task open(int testedBlobs, String... settings) {
    Map<String, DataArray> arrays = new HashMap<>();
    addBlobs(arrays, "train", 3);
    addBlobs(arrays, "test", testedBlobs);
    files.write(folder.resolve("a.npz"), arrays);
    return new AnomalyDetection()
        .open(
            SettingTree.parse(settings).bind(AnomalySettings.class),
            new ApplicationContext(List.of(folder.resolve("a.npz")), files, 1));
  }

  private void addBlobs(Map<String, DataArray> arrays, String split, int blobs) {
    long[] labels = IntStream.range(0, 300).mapToLong(at -> at % blobs).toArray();
    float[] values = new float[2 * labels.length];
    for (int at = 0; at < values.length; at++) {
      values[at] = CENTRES[(int) labels[at / 2]][at % 2] + (float) random.nextGaussian();
    }
    arrays.put(split + "_latents", DataArray.of(values, labels.length, 2));
    arrays.put(split + "_labels", DataArray.of(labels, labels.length));
  }
}
