package org.lightloop.formats;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Seeds;
import org.lightloop.api.control.Request;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.NumberType;
import org.lightloop.testkit.Prerequisites;

class NumPyFormatsTest {
  private final DataFiles files = new InstalledFormats();
  @TempDir Path folder;

  @Test
  void readsWhatNumPyReads() throws IOException {
    Path samples = Prerequisites.realData("formats");
    int checked = 0;
    for (var entry :
        new ObjectMapper().readTree(samples.resolve("expected.json").toFile()).properties()) {
      if (entry.getKey().startsWith("npy/")) {
        JsonNode expected = entry.getValue();
        files
            .readAll(samples.resolve(entry.getKey()))
            .forEach((name, read) -> compare(name.isEmpty() ? expected : expected.get(name), read));
        checked++;
      }
    }
    assertEquals(19, checked);
  }

  private static void compare(JsonNode expected, DataArray read) {
    assertEquals(expected.get("shape").valueStream().map(JsonNode::asInt).toList(), read.shape());
    for (int at = 0; at < read.length(); at++) {
      JsonNode value = expected.get("values_c_order").get(at);
      assertEquals((value.isArray() ? value.get(0) : value).asDouble(), read.real(at));
      assertEquals(value.path(1).asDouble(), read.imaginary(at));
    }
  }

  @ParameterizedTest
  @EnumSource(NumberType.class)
  void anyArrayComesBackAsWritten(NumberType type) {
    RandomGenerator random = Seeds.stream(1, type.name());
    for (int rank = 0; rank < 5; rank++) {
      List<Integer> shape = random.ints(rank, 0, 14).boxed().toList();
      byte[] bytes = new byte[shape.stream().reduce(type.bytes(), Math::multiplyExact)];
      random.nextBytes(bytes);
      DataArray array = new DataArray(type, shape, ByteBuffer.wrap(bytes));
      assertEquals(array, files.read(written("a.npy", Map.of("", array))));
      Map<String, DataArray> named = Map.of("layer/0/é", array, "b", array);
      assertEquals(named, files.readAll(written("a.npz", named)));
    }
  }

  @Test
  void swapsEachHalfOfABigEndianComplexNumber() throws IOException {
    DataArray read =
        files.read(npy("'>c8'", "(1,)", ByteBuffer.allocate(8).putFloat(1).putFloat(2).array()));
    assertEquals(List.of(1.0, 2.0), List.of(read.real(0), read.imaginary(0)));
  }

  @Test
  void anArchiveIsTheSameInAnyTimeZone() throws IOException {
    byte[] here = Files.readAllBytes(written("a.npz", sample()));
    TimeZone original = TimeZone.getDefault();
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
      assertArrayEquals(here, Files.readAllBytes(written("b.npz", sample())));
    } finally {
      TimeZone.setDefault(original);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          '|O'; (2,); pickled Python objects
          [('a', '<f4')]; (2,); structured array
          '<U3'; (2,); text
          '<f16'; (2,); unsupported type 'f16'
          '<f4'; (-1,); impossible shape
          '<f4'; (99999999999,); too large
          '<f4'; (65536, 65536, 65536, 65536); too large
          '<f4'; (10000000,); truncated
          '<f4'; (1,); more data
          """)
  void refusesWithTheTrueReason(String descr, String shape, String cause) throws IOException {
    Refusals.assertRefused(npy(descr, shape, new byte[8]), cause);
  }

  @Test
  void damageToAnArchiveNeverChangesANumber() throws IOException {
    Path file = written("a.npz", sample());
    Refusals.assertEveryTruncationRefused(file);
    for (Map<String, DataArray> read : Refusals.survivorsOfDamage(file)) {
      assertTrue(sample().values().containsAll(read.values()));
    }
  }

  @Test
  void aDamagedArrayFileIsReadOrRefusedByName() throws IOException {
    Path file = written("a.npy", sample());
    Refusals.assertEveryTruncationRefused(file);
    assertFalse(Refusals.survivorsOfDamage(file).isEmpty());
  }

  @Test
  void readsOnlyTheFirstRowsWhenAsked() {
    assertEquals(
        DataArray.of(new float[] {1, Float.NaN}, 1, 2),
        files.readFirst(written("a.npy", sample()), 1));
  }

  @Test
  void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
    Path file = written("a.npy", sample());
    Files.writeString(folder.resolve(".a.npy.partial-1"), "left by a killed writer");
    assertThrows(BadInputException.class, () -> files.write(file, Map.of()));
    assertEquals(sample().get("x"), files.read(file));
    try (Stream<Path> left = Files.list(folder)) {
      assertEquals(List.of(file), left.toList());
    }
  }

  @Test
  void inspectLeavesOutNans() {
    Request request = new Request(Map.of("file", written("a.npy", sample()).toString()));
    assertEquals(
        Map.of(
            "type",
            "float32",
            "shape",
            List.of(2, 2),
            "min",
            -3L,
            "max",
            4.5,
            "sum",
            2.5,
            "nans",
            1L),
        new InspectCommand(files).execute(request));
  }

  private static Map<String, DataArray> sample() {
    return Map.of("x", DataArray.of(new float[] {1, Float.NaN, -3, 4.5f}, 2, 2));
  }

  private Path written(String name, Map<String, DataArray> arrays) {
    files.write(folder.resolve(name), arrays);
    return folder.resolve(name);
  }

  private Path npy(String descr, String shape, byte[] data) throws IOException {
    String header = "{'descr': %s, 'fortran_order': False, 'shape': %s}\n".formatted(descr, shape);
    ByteBuffer bytes = ByteBuffer.allocate(10 + header.length() + data.length);
    bytes.put(NpyHeader.SIGNATURE).put(new byte[] {1, 0, (byte) header.length(), 0});
    bytes.put(header.getBytes(StandardCharsets.US_ASCII)).put(data);
    return Files.write(folder.resolve("made.npy"), bytes.array());
  }
}
