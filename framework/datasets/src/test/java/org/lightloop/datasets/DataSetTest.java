package org.lightloop.datasets;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.TaskDescription;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.NumberType;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.formats.InstalledFormats;
import org.lightloop.testkit.Prerequisites;

class DataSetTest {
  private final DataFiles files = new InstalledFormats();
  @TempDir Path folder;

  @Test
  void readsTheMnistSample() {
    DataSet data = open(Prerequisites.root().resolve("examples/data/mnist"), "test.limit=100");
    assertEquals(List.of(8000, 100), List.of(data.train().size(), data.test().size()));
    assertEquals(List.of(28, 28), data.train().inputShape());
    assertEquals(List.of("7", "2", "1"), data.test().labels().subList(0, 3));
    assertEquals(18454 / 255.0, sum(data.test().inputs().getFirst()), 1e-3);
  }

  @ParameterizedTest
  @CsvSource({"train-, t10k-, .", "emnist-letters-train-, emnist-letters-test-, -"})
  void findsIdxFilesUnderTheirUsualNames(String train, String test, String mark)
      throws IOException {
    for (String prefix : List.of(train, test)) {
      Files.write(folder.resolve(prefix + "images" + mark + "idx3-ubyte"), idxImages());
      Files.write(
          folder.resolve(prefix + "labels" + mark + "idx1-ubyte"),
          new byte[] {0, 0, 8, 1, 0, 0, 0, 2, 10, 9});
    }
    assertEquals(List.of("9", "10"), open(folder).classes());
    Path labels = folder.resolve(test + "labels" + mark + "idx1-ubyte");
    Files.write(labels, new byte[] {0, 0, 8, 1, 0, 0, 0, 1, 9});
    assertRefused(labels + ": unequal lengths", folder);
    Files.delete(labels);
    assertRefused("labels-idx1-ubyte (or .gz) is missing", folder);
  }

  @Test
  void splitsShortQuickDrawFilesAsThePaperDoes() {
    Path drawings = Prerequisites.realData("quickdraw");
    DataSet data = open(drawings, "classes=[tent, chair]");
    assertEquals(List.of(500, 100), List.of(data.train().size(), data.test().size()));
    Sample row300 =
        new Sample(files.read(drawings.resolve("tent.ndjson")), 300 * 784, List.of(784), 1 / 255f);
    assertArrayEquals(row300.values(), data.test().inputs().getFirst());
    assertRefused("the nearest is 'tent'", drawings, "classes=[tents]");
  }

  @Test
  void flatBitmapsBecomePicturesAndTheLastSixthIsTested() {
    for (String name : List.of("full_numpy_bitmap_cat", "dog")) {
      files.write(
          folder.resolve(name + ".npy"),
          Map.of(
              "",
              new DataArray(NumberType.UINT8, List.of(12, 784), ByteBuffer.allocate(12 * 784))));
    }
    DataSet data = open(folder);
    assertEquals(List.of("cat", "dog", "cat", "dog"), data.test().labels());
    assertEquals(List.of(28, 28), data.test().inputShape());
    assertEquals(6, open(folder, "train.rows=0:9").test().size());
    assertRefused("overlap", folder, "train.rows=0:9", "test.rows=8:");
  }

  @Test
  void readsFoldersOfImagesAndNamesABadOne() throws IOException {
    for (String name : List.of("a/1.tif", "a/2.TIF", "b/1.tif", "b/2.tif")) {
      picture(name, 4);
    }
    Files.writeString(folder.resolve("a/._1.tif"), "left by a desktop");
    assertEquals(16 * 0.2, sum(open(folder).test().inputs().getFirst()), 1e-5);
    Path larger = picture("b/3.tif", 6);
    assertRefused(larger + ": has cases of shape [6, 6]", folder);
    assertEquals(25 * 0.2, sum(open(folder, "size=5").test().inputs().getLast()), 1e-5);
    Files.write(larger, Arrays.copyOf(Files.readAllBytes(larger), 40));
    assertRefused(larger + ": unreadable image", folder);
  }

  @Test
  void findsArraysByKeyAndNamesWhatIsWrong() {
    Path file =
        npz(
            Map.of(
                "x_train",
                vectors(0, 4),
                "y_train",
                labels(0, 1, 0, 1),
                "x_test",
                vectors(50, 2),
                "y_test",
                labels(1, 0),
                "short",
                labels(1)));
    assertArrayEquals(new float[] {50, 51}, open(file).test().inputs().getFirst());
    assertRefused(file + ": the key 'z' is missing", file, "train.inputs=z");
    assertRefused(file + ", array 'short': unequal lengths", file, "test.labels=short");
    assertRefused("overlap", file, "test.inputs=x_train", "test.rows=0:2", "train.rows=1:");
  }

  @Test
  void refusesTestRowsThatRepeatTheTrainingRows() {
    Path file = npz(Map.of("train_x", vectors(0, 3), "test_x", vectors(0, 4)));
    assertRefused("3 of the 4 test rows are also training rows", file);
    assertEquals(1, open(file, "test.rows=3:").test().size());
  }

  @Test
  void aSweepGivesLabelsAndAngles() {
    DataSet data = open(npz(Map.of("seen", vectors(0, 10))), "train.sweep=5", "test.rows=1::2");
    assertArrayEquals(new double[] {1, 3, 1, 3}, data.test().angles());
    assertEquals(List.of("0", "0", "0", "1", "1", "1"), data.train().labels());
  }

  @Test
  void aLimitKeepsEveryClassOfSortedRows() {
    Path file = npz(Map.of("x", vectors(0, 8), "y", labels(0, 0, 0, 0, 1, 1, 1, 1)));
    assertEquals(List.of("0", "1"), open(file, "train.limit=2").train().labels());
  }

  @Test
  void predictionTakesOnePictureOrManyOnEitherScale() {
    float[] expected = {0, 0.2f, 0.4f, 1, 0, 0};
    float[] levels = {0, 51, 102, 255, 0, 0};
    for (DataArray array :
        List.of(
            DataArray.of(expected, 2, 3),
            DataArray.of(levels, 6),
            DataArray.of(levels, 1, 2, 3, 1))) {
      assertArrayEquals(expected, toPredict(array).inputs().getFirst(), 1e-6f);
    }
    for (DataArray array :
        List.of(
            DataArray.of(levels, 3, 2),
            DataArray.of(new float[] {0, 0, 0, 0, 0, 2.5f}, 6),
            DataArray.of(new float[] {0, 0, 0, 0, 0, Float.NaN}, 6))) {
      assertThrows(BadInputException.class, () -> toPredict(array));
    }
  }

  private Cases toPredict(DataArray array) {
    Path file = folder.resolve("in.npy");
    files.write(file, Map.of("", array));
    return DataSet.openOther(
            SettingTree.EMPTY.bind(CaseSettings.class),
            new ApplicationContext(List.of(file), files, 1),
            new TaskDescription(List.of(2, 3), List.of("a")),
            false)
        .test();
  }

  private DataSet open(Path path, String... settings) {
    return DataSet.open(
        SettingTree.parse(settings).bind(CaseSettings.class),
        new ApplicationContext(List.of(path), files, 1));
  }

  private void assertRefused(String cause, Path path, String... settings) {
    String message = assertThrows(BadInputException.class, () -> open(path, settings)).getMessage();
    assertTrue(message.contains(cause), message);
  }

  private Path npz(Map<String, DataArray> arrays) {
    files.write(folder.resolve("a.npz"), arrays);
    return folder.resolve("a.npz");
  }

  private Path picture(String name, int side) throws IOException {
    BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_USHORT_GRAY);
    image
        .getRaster()
        .setPixels(
            0, 0, side, side, IntStream.generate(() -> 65535 / 5).limit(side * side).toArray());
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    ImageIO.write(image, "tiff", file.toFile());
    return file;
  }

  private static byte[] idxImages() {
    return ByteBuffer.allocate(24).putInt(0x803).putInt(2).putInt(2).putInt(2).putLong(-1).array();
  }

  private static DataArray vectors(int first, int rows) {
    float[] values = new float[2 * rows];
    IntStream.range(0, values.length).forEach(at -> values[at] = first + at);
    return DataArray.of(values, rows, 2);
  }

  private static DataArray labels(long... values) {
    return DataArray.of(values, values.length);
  }

  private static double sum(float[] values) {
    return IntStream.range(0, values.length).mapToDouble(at -> values[at]).sum();
  }
}
