package org.lightloop.formats;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.lightloop.formats.Refusals.assertRefused;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.Volume;
import org.lightloop.testkit.Prerequisites;

class VolumeFormatsTest {
  private final InstalledFormats files = new InstalledFormats();

  @TempDir Path folder;

  @Test
  void everyReferenceFileReadsAsExpectedOrIsRefusedWithTheReason() throws IOException {
    Path root = Prerequisites.realData("formats");
    int checked = 0;
    for (Map.Entry<String, JsonNode> entry :
        new ObjectMapper().readTree(root.resolve("expected.json").toFile()).properties()) {
      Path file = root.resolve(entry.getKey());
      JsonNode expected = entry.getValue();
      if (expected.has("header_only")) {
        assertRefused(file, ".img file with its voxels is missing");
      } else if (expected.path("transfer_syntax").asText().startsWith("JPEG 2000")) {
        assertRefused(file, "JPEG 2000");
      } else if (expected.has("affine")) {
        Volume volume = read(file);
        assertEquals(expected.get("shape").toString(), volume.shape().toString().replace(" ", ""));
        assertValues(expected, volume, volume::value);
        for (int i = 0; i < 12; i++) {
          assertEquals(
              expected.get("affine").get(i / 4).get(i % 4).asDouble(),
              volume.affine()[i],
              1e-5,
              entry.getKey());
        }
        checked++;
      } else if (expected.has("stored")) {
        Volume volume = read(file);
        assertValues(expected.get("stored"), volume, volume.stored()::real);
        assertEquals(expected.get("intercept").asDouble(), volume.intercept());
        assertEquals(-expected.get("position").get(0).asDouble(), volume.affine()[3]);
        checked++;
      } else {
        assertTrue(entry.getKey().startsWith("npy/"), entry.getKey() + " was not checked");
      }
    }
    assertTrue(checked > 30, "only " + checked + " files were checked");
  }

  @Test
  void aSeriesIsOrderedByPositionAndAGapIsRefused() throws IOException {
    Path series = Prerequisites.realData("formats/dicom/pydicom/CT5N");
    Volume volume = read(series);
    assertEquals(List.of(16, 16, 5), volume.shape());
    assertArrayEquals(
        new double[] {-0.488281, 0, 0, 72.199997, 0, -0.488281, 0, 143, 0, 0, 2.5, -1.2375},
        volume.affine(),
        1e-9);
    assertEquals(965 - 1024, volume.value(8 * 16 + 8));
    for (String name : List.of("2062", "2392", "3023", "3353")) {
      Files.copy(series.resolve(name), folder.resolve(name));
    }
    assertRefused(folder, "from 2.500 to 5.000 mm apart");
  }

  @Test
  void aPairOpensByItsVoxelFileToo() {
    assertEquals(
        List.of(33, 41, 25),
        read(Prerequisites.realData("formats/nifti/generated/pair_nifti2.img")).shape());
  }

  @ParameterizedTest
  @ValueSource(strings = {"mask.nii", "mask.nii.gz"})
  void aWrittenVolumeReadsBackAndDamageIsRefused(String name) throws IOException {
    double[] affine = {0, -2, 0, 5, 1.5, 0, 0, -6, 0, 0, 3, 7};
    Path file = folder.resolve(name);
    files.write(
        file,
        new Volume(DataArray.of(new float[] {1, 2, 3, 4, 5, 6}, 1, 2, 3), 2, -1, affine)
            .toArrays());
    Volume back = read(file);
    assertEquals(List.of(3, 2, 1), back.shape());
    assertArrayEquals(affine, back.affine());
    assertEquals(9, back.value(4));
    Refusals.assertEveryTruncationRefused(file);
    Refusals.survivorsOfDamage(file);
  }

  @ParameterizedTest
  @ValueSource(strings = {"MR_small_RLE.dcm", "MR_small_implicit.dcm", "CT5N/2062"})
  void damagedDicomNeverCrashes(String name) throws IOException {
    Path file =
        Files.write(
            folder.resolve("slice"),
            Files.readAllBytes(Prerequisites.realData("formats/dicom/pydicom/" + name)));
    Refusals.survivorsOfDamage(file);
    assertRefused(
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 300)),
        "truncated");
  }

  private Volume read(Path file) {
    return Volume.of(files.readAll(file)).orElseThrow();
  }

  private static void assertValues(JsonNode expected, Volume volume, IntToDoubleFunction valueAt) {
    var values =
        IntStream.range(0, volume.stored().length())
            .mapToDouble(valueAt)
            .filter(value -> !Double.isNaN(value))
            .summaryStatistics();
    assertArrayEquals(
        Stream.of("min", "max", "nansum")
            .mapToDouble(key -> expected.get(key).asDouble())
            .toArray(),
        new double[] {values.getMin(), values.getMax(), values.getSum()},
        1e-2);
    assertEquals(expected.get("nan_count").asLong(), volume.stored().length() - values.getCount());
    // NIfTI's probe is (i, j, k), and DICOM's is (row, column).
    List<JsonNode> probe = expected.get("probe_index").valueStream().toList();
    List<JsonNode> fromFastest = expected.has("affine") ? probe : probe.reversed();
    int at = 0;
    for (int axis = probe.size() - 1; axis >= 0; axis--) {
      at = at * volume.side(axis) + fromFastest.get(axis).asInt();
    }
    assertEquals(expected.get("probe_value").asDouble(Double.NaN), valueAt.applyAsDouble(at), 1e-3);
  }
}
