package org.lightloop.app.segmentation;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Score;
import org.lightloop.api.application.Split;
import org.lightloop.api.application.Task;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.Volume;
import org.lightloop.api.model.Network;
import org.lightloop.api.report.Figure;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Elements;
import org.lightloop.formats.InstalledFormats;
import org.lightloop.testkit.GradientCheck;
import org.lightloop.testkit.Prerequisites;

/** The "network" here is a threshold on its input, so every expected mask is known exactly. */
class SegmentationTest {
  private static final double[] UPRIGHT = {2, 0, 0, 10, 0, 2, 0, 20, 0, 0, 3, 30};

  /** The same 12 x 10 x 8 voxels, stored with i and j exchanged and k reversed. */
  private static final double[] TURNED = {0, 2, 0, 10, 2, 0, 0, 20, 0, 0, -3, 51};

  private final DataFiles files = new InstalledFormats();
  private final GradientCheck tapes = new GradientCheck();

  @TempDir Path folder;

  @AfterEach
  void free() {
    tapes.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"patch=4,4,8", "patch=16,16,16", "patch=8,16"})
  void aLabelStoredAnotherWayIsAlignedByItsAffine(String patch) {
    writePatients(TURNED);
    Score score = score(open(patch, "ct_window=0,100"));
    assertEquals(1, score.metrics().get("dice"));
    assertEquals(1, score.metrics().get("specificity"));
  }

  @Test
  void aLabelThatLiesElsewhereIsRefusedUnlessItsAxesAreGiven() {
    writePatients(new double[] {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0});
    String message = assertThrows(BadInputException.class, this::open).getMessage();
    assertTrue(
        message.contains("does not lie on the voxels") && message.contains("labelsTr"), message);
    assertEquals(1, score(open("label_axes=j,i,-k", "ct_window=0,100")).metrics().get("dice"));
  }

  @Test
  void patientsAreSplitSeventyTenTwenty() {
    writePatients(TURNED);
    Task task = open();
    assertEquals(2, task.size(Split.TEST));
    assertEquals(1, task.size(Split.TRAIN) * task.validation().share(), 1e-9);
  }

  @ParameterizedTest
  @ValueSource(strings = {"patch=8,16,16", "patch=16,16"})
  void anAugmentedPatchAndItsLabelStayTogether(String patch) {
    writePatients(TURNED);
    Task task = open(patch, "ct_window=0,100", "foreground=1", "augment.rotation=40");
    Network unused =
        (Network)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Network.class},
                (_, _, arguments) -> arguments[0]);
    try (Tape tape = tapes.tape()) {
      int[] cases = {0, 1, 2, 3};
      Tensor answer = threshold(task.inputs(new Batch(Split.TRAIN, cases, 5), tape, true));
      assertEquals(0, task.loss(new Batch(Split.TRAIN, cases, 5), unused, answer), 0.12);
      assertTrue(task.loss(new Batch(Split.TRAIN, cases, 6), unused, answer) > 0.3);
    }
  }

  @Test
  void aMaskHasTheGeometryOfItsScanAndOverwritesNone() {
    writePatients(TURNED);
    Path scan = folder.resolve("labelsTr/case0.nii.gz");
    Task task =
        new Segmentation()
            .openCases(
                settings("ct_window=0,2", "resize=16,20,24"),
                context(scan),
                open().description(),
                false);
    List<float[]> summaries =
        task.infer(new Batch(Split.TEST, new int[] {0}), tapes::tape, SegmentationTest::threshold);
    task.writePredictions(summaries, folder.resolve("mask.nii.gz"));
    Volume mask = Scan.read(folder.resolve("mask.nii.gz"), files).volume();
    Volume original = Scan.read(scan, files).volume();
    assertArrayEquals(TURNED, mask.affine());
    assertEquals(original.shape(), mask.shape());
    IntStream.range(0, 960).forEach(i -> assertEquals(original.value(i) / 2, mask.value(i)));
    assertThrows(
        BadInputException.class,
        () -> task.writePredictions(summaries, folder.resolve("labelsTr")));
  }

  @Test
  void metricsFollowTheirDefinitions() {
    Agreement agreement =
        new Agreement(6, 2, 4, 88, new Figure.Picture(1, 1, new float[1], Figure.Palette.OVERLAY));
    assertArrayEquals(
        new double[] {12 / 18.0, 88 / 90.0, 0.6, 0.75, 12 / 18.0, 30 / 48.0},
        agreement.metrics(),
        1e-12);
  }

  @Test
  void aRealDicomSeriesMeetsItsLabelInTheNihLayout() throws IOException {
    Files.createSymbolicLink(
        Files.createDirectories(folder.resolve("Pancreas-CT/PANCREAS_0007/11-24-2015"))
            .resolve("Pancreas-18957"),
        Prerequisites.realData("formats/dicom/totalseg-ct-series-uncompressed"));
    Files.copy(
        Prerequisites.realData("ct/example_seg_dicom.nii.gz"),
        Files.createDirectories(folder.resolve("TCIA_pancreas_labels-02-05-2017"))
            .resolve("label0007.nii.gz"));
    List<Patient> patients = Patient.labelledIn(folder);
    assertEquals(List.of("PANCREAS_0007"), patients.stream().map(Patient::name).toList());
    Scan scan = patients.getFirst().image().read(files);
    Scan label = patients.getFirst().label().orElseThrow().read(files).alignedTo(scan, List.of());
    // The label is stored mirrored front to back; taken voxel for voxel, its spine would not be
    // bone.
    Map<Long, Double> meanUnits =
        IntStream.range(0, 512 * 512)
            .boxed()
            .collect(
                Collectors.groupingBy(
                    i -> Math.round(label.at(10, i / 512, i % 512)),
                    Collectors.averagingDouble(i -> scan.at(10, i / 512, i % 512))));
    assertTrue(
        meanUnits.values().stream().filter(units -> units > 200).count() >= 4,
        meanUnits.toString());
  }

  private void writePatients(double[] labelAffine) {
    float[] image = new float[960];
    float[] label = new float[960];
    for (int at = 0; at < image.length; at++) {
      int i = at % 12;
      int j = at / 12 % 10;
      int k = at / 120;
      boolean inside = i >= 2 && i < 7 && j >= 4 && j < 9 && k >= 1 && k < 5;
      image[at] = inside ? 100 : 0;
      label[(7 - k) * 120 + i * 10 + j] = inside ? 2 : 0;
    }
    for (int patient = 0; patient < 10; patient++) {
      files.write(
          folder.resolve("imagesTr/case" + patient + ".nii.gz"),
          new Volume(DataArray.of(image, 8, 10, 12), 1, 0, UPRIGHT).toArrays());
      files.write(
          folder.resolve("labelsTr/case" + patient + ".nii.gz"),
          new Volume(DataArray.of(label, 8, 12, 10), 1, 0, labelAffine).toArrays());
    }
  }

  private static Tensor threshold(Tensor input) {
    Tensor logits = input.tape().empty(input.shape());
    Elements.affine(input.floats(), 100, -50, logits.floats());
    return logits;
  }

  private Score score(Task task) {
    Batch all = new Batch(Split.TEST, new int[] {0, 1});
    return task.score(all, task.infer(all, tapes::tape, SegmentationTest::threshold));
  }

  private Task open(String... assignments) {
    return new Segmentation().open(settings(assignments), context(folder));
  }

  private static SegmentationSettings settings(String... assignments) {
    return SettingTree.parse(assignments).bind(SegmentationSettings.class);
  }

  private ApplicationContext context(Path path) {
    return new ApplicationContext(List.of(path), files, 1);
  }
}
