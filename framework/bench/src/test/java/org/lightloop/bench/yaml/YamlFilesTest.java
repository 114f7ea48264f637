package org.lightloop.bench.yaml;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.settings.SettingValue;
import org.lightloop.bench.definition.BenchEdits;

class YamlFilesTest {
  private static final String CLEAN =
      "seed: 010\nmodel:\n  # why\n  pitch: 12.5µm\n  widths: [4, 8]\n  on: no\n";

  private final YamlFiles files = new YamlFiles();
  @TempDir private Path folder;

  static Stream<Arguments> savedForms() {
    return Stream.of(
        Arguments.of(CLEAN, StandardCharsets.UTF_8),
        Arguments.of("\ufeff" + CLEAN.replace("\n", "\r\n"), StandardCharsets.UTF_8),
        Arguments.of("\ufeff" + CLEAN, StandardCharsets.UTF_16LE),
        Arguments.of(CLEAN.replace("\n", "\r"), StandardCharsets.UTF_8),
        Arguments.of(CLEAN.replace("\n", " \t\n"), StandardCharsets.UTF_8),
        Arguments.of(CLEAN.replace(": ", ":\t"), StandardCharsets.UTF_8),
        Arguments.of(CLEAN.replace("  #", "\t#") + "\t\n---\n", StandardCharsets.UTF_8));
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void howAFileWasSavedChangesNothing(String text, Charset charset) throws IOException {
    SettingTree tree = read(text, charset);
    assertEquals(
        Map.of("seed", "010", "model.pitch", "12.5µm", "model.widths", "4,8", "model.on", "no"),
        BenchEdits.textsOf(tree));
    SettingValue pitch = tree.get("model.pitch").orElseThrow();
    assertTrue(pitch.origin().endsWith("a.yaml line 4"), pitch.origin());
    assertEquals(folder, pitch.folder());
  }

  @Test
  void anchorsAndMergesAreExpanded() throws IOException {
    assertEquals(
        Map.of("a.x", "1", "a.y", "2", "b.x", "1", "b.y", "3", "c.x", "1", "c.y", "2"),
        BenchEdits.textsOf(
            read("a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}\nc: *a", StandardCharsets.UTF_8)));
  }

  static Stream<Arguments> refusals() {
    String laughs =
        IntStream.range(1, 12)
            .mapToObj(
                i ->
                    "k%d: &k%d {a: *k%d, b: *k%3$d, c: *k%3$d, d: *k%3$d}\n".formatted(i, i, i - 1))
            .collect(Collectors.joining("", "k0: &k0 {}\n", ""));
    return Stream.of(
        Arguments.of("a:\n\tb: 1", "line 2: this line is indented with a tab"),
        Arguments.of("a: {b: 1}\na: {c: 2}", "line 2: 'a' is given twice; it is also on line 1"),
        Arguments.of("a: {b: 1}\na.b: 2", "line 2: 'a.b' is given twice"),
        Arguments.of("a: &a {b: *a}", "refers to itself"),
        Arguments.of("a: *b", "line 1: not valid YAML: found undefined alias b"),
        Arguments.of("a: 1\n---\nb: 2", "a second document"),
        Arguments.of("a: [1\nb: 2", "not valid YAML"),
        Arguments.of("a:\n- b: 1", "only plain values"),
        Arguments.of("a: ['1,5']", "cannot hold a comma"),
        Arguments.of("a: !include b.yaml", "not supported"),
        Arguments.of("a:\n\u00a0\u00a0b: 1", "no-break space"),
        Arguments.of("a:\u00a01\nb: 2", "line 1: this line has a no-break space"),
        Arguments.of("seed=1", "key: value"),
        Arguments.of("a: \0", "not a text file"),
        Arguments.of("a: " + "[".repeat(5000), "Nesting Depth"),
        Arguments.of(laughs, "more than 10000 values"),
        Arguments.of("#".repeat(1 << 21), "larger than 1 MiB"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("refusals")
  void aWrongFileIsRefusedWithTheCause(String text, String words) {
    String message =
        assertThrows(BadInputException.class, () -> read(text, StandardCharsets.UTF_8))
            .getMessage();
    assertTrue(message.contains("a.yaml") && message.contains(words), message);
  }

  @Test
  void anotherEncodingOrAMissingFileIsNamed() {
    assertTrue(
        assertThrows(BadInputException.class, () -> read(CLEAN, StandardCharsets.ISO_8859_1))
            .getMessage()
            .contains("not UTF-8"));
    assertTrue(
        assertThrows(BadInputException.class, () -> files.read(folder.resolve("b.yaml")))
            .getMessage()
            .endsWith("b.yaml does not exist"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "null",
        "~",
        "1e3",
        "true",
        "a: b # c",
        "[4,8]",
        " x ",
        "a\n\t\nb",
        "\u0001",
        "*a",
        "<<",
        "C:\\µ"
      })
  void whatIsWrittenReadsBackTheSame(String text) throws IOException {
    SettingValue value = new SettingValue(text, "test", folder);
    SettingTree tree =
        SettingTree.of(Map.of("a.b.c", value, "a.b", value, "d.<<", value, "e..f", value));
    assertEquals(
        BenchEdits.textsOf(tree),
        BenchEdits.textsOf(read(files.toYaml(tree), StandardCharsets.UTF_8)));
  }

  private SettingTree read(String text, Charset charset) throws IOException {
    return files.read(Files.writeString(folder.resolve("a.yaml"), text, charset));
  }
}
