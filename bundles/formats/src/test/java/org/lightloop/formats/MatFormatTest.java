package org.lightloop.formats;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.data.DataArray;
import org.lightloop.testkit.Prerequisites;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sink;
import us.hebi.matlab.mat.types.Sinks;

class MatFormatTest {
  @TempDir Path folder;

  private Path saved(MatFile content, int deflation) throws IOException {
    Path file = folder.resolve(deflation + ".mat");
    try (Sink sink = Sinks.newStreamingFile(file.toFile())) {
      Mat5.newWriter(sink).setDeflateLevel(deflation).writeMat(content);
    }
    return file;
  }

  private static Matrix counting(MatlabType type, int... sides) {
    Matrix matrix = Mat5.newMatrix(sides, type);
    IntStream.range(0, matrix.getNumElements()).forEach(at -> matrix.setLong(at, at));
    return matrix;
  }

  private static MatFile mixed() {
    Matrix field = Mat5.newComplex(1, 1);
    field.setImaginaryDouble(0, 2.5);
    return Mat5.newMatFile()
        .addArray("frames", counting(MatlabType.Int16, 2, 3, 2))
        .addArray("note", Mat5.newString("taken at noon"))
        .addArray(
            "scan",
            Mat5.newStruct(1, 2)
                .set("field", 0, field)
                .set("field", 1, Mat5.newCell(1, 1).set(0, Mat5.newScalar(7))));
  }

  @Test
  void theWeizmannMasksEqualTheirNpz() {
    InstalledFormats files = new InstalledFormats();
    Map<String, DataArray> masks =
        files.readAll(Prerequisites.realData("weizmann/original_masks.mat"));
    assertEquals(93, masks.size());
    assertTrue(masks.equals(files.readAll(Prerequisites.realData("weizmann/original_masks.npz"))));
  }

  @ParameterizedTest
  @ValueSource(ints = {Deflater.NO_COMPRESSION, Deflater.BEST_SPEED})
  void arraysAreNamedAsInMatlabWithTheirPagesFirst(int deflation) throws IOException {
    Map<String, DataArray> arrays = new InstalledFormats().readAll(saved(mixed(), deflation));
    assertEquals(
        List.of("frames", "scan(1).field", "scan(2).field{1}"), List.copyOf(arrays.keySet()));
    assertEquals(List.of(2, 2, 3), arrays.get("frames").shape());
    assertArrayEquals(
        new float[] {0, 2, 4, 1, 3, 5, 6, 8, 10, 7, 9, 11}, arrays.get("frames").toFloats());
    assertEquals(2.5, arrays.get("scan(1).field").imaginary(0));
    assertEquals(7, arrays.get("scan(2).field{1}").real(0));
  }

  @Test
  void cutsAndDamageNeverGiveOtherNumbers() throws IOException {
    Path file =
        saved(
            Mat5.newMatFile().addArray("a", counting(MatlabType.Double, 9, 9)),
            Deflater.BEST_SPEED);
    Refusals.assertEveryTruncationRefused(file);
    Map<String, DataArray> whole = new InstalledFormats().readAll(file);
    Refusals.survivorsOfDamage(file).forEach(survivor -> assertEquals(whole, survivor));
    Refusals.survivorsOfDamage(saved(mixed(), Deflater.NO_COMPRESSION));
  }

  @Test
  void refusalsNameTheCause() throws IOException {
    Array nested = Mat5.newScalar(1);
    for (int depth = 0; depth < 40; depth++) {
      nested = Mat5.newCell(1, 1).set(0, nested);
    }
    Refusals.assertRefused(saved(Mat5.newMatFile().addArray("a", nested), 0), "32 deep");
    Path file = saved(Mat5.newMatFile().addArray("a", Mat5.newCell(400, 400)), 1);
    Refusals.assertRefused(file, "100000 arrays");
    byte[] newer = Files.readAllBytes(file);
    newer[125] = 2;
    Refusals.assertRefused(Files.write(file, newer), "-v7");
  }
}
