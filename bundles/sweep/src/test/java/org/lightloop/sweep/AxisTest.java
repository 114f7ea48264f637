package org.lightloop.sweep;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.SettingValue;

class AxisTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "2,4,8; 2 4 8",
        "[a, b, a]; a b",
        "4,8 | 2,4; 4,8 2,4",
        "../a.yaml,../b.yaml; ../a.yaml ../b.yaml",
        "0.001..0.1 log in 3; 0.001 0.01 0.1",
        "2..64 log in 6; 2 4 8 16 32 64",
        "0.0..1 in 3; 0 0.5 1",
        "1..2 in 5; 1 2",
        "5cm..6cm in 3; 5cm 5.5cm 6cm",
        "1e-4..1e-2 log in 2; 0.0001 0.01",
        "-1..1 in 3; -1 0 1",
        "520.001nm..520.003nm in 3; 520.001nm 520.002nm 520.003nm"
      })
  void readsListsAndSteps(String text, String values) {
    assertEquals(new Axis.Choices(List.of(values.split(" "))), parse(text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "1,,2",
        "2..1",
        "0..1 log",
        "1cm..2m",
        "1..2 in 1",
        "1..2 lg",
        "1..",
        "1.2.3..4",
        "1..1e999"
      })
  void namesTheLineOfAMistake(String text) {
    String message = assertThrows(BadInputException.class, () -> parse(text)).getMessage();
    assertTrue(message.startsWith("line 3: 'vary.key' "), message);
  }

  @Test
  void wholeNumbersAreEquallyLikelyAndKeepTheirPlace() {
    Axis axis = parse("1..4");
    Map<String, Long> counts =
        IntStream.range(0, 400)
            .mapToObj(i -> axis.valueAt((i + 0.5) / 400))
            .collect(Collectors.groupingBy(value -> value, Collectors.counting()));
    assertEquals(Map.of("1", 100L, "2", 100L, "3", 100L, "4", 100L), counts);
    assertEquals("4", axis.valueAt(1));
    assertEquals(0.375, axis.positionOf("2"), 1e-12);
    assertEquals(0.5, parse("0.001..0.1 log").positionOf("0.01"), 1e-12);
  }

  private static Axis parse(String text) {
    return Axis.parse("key", new SettingValue(text, "line 3", Path.of("")));
  }
}
