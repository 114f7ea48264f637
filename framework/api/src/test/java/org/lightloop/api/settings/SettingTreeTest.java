package org.lightloop.api.settings;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;

class SettingTreeTest {
  enum Loss {
    CROSS_ENTROPY,
    MSE
  }

  record Training(
      @Setting(doc = "Samples.", byDefault = "100", min = 1) long samples,
      @Setting(doc = "Rate.", byDefault = "0.1") double learningRate) {}

  record Example(
      @Setting(doc = "Distance.") Length distance,
      @Setting(doc = "Settle time.", byDefault = "250ms") Duration settle,
      @Setting(doc = "Loss.", byDefault = "mse") Loss loss,
      @Setting(doc = "Widths.", byDefault = "4, 8") List<Integer> widths,
      @Setting(doc = "Table.") Optional<Path> table,
      @Setting(doc = "Training.", byDefault = "samples=7") Training training) {}

  @Test
  void fillsDefaults() {
    assertEquals(
        new Example(
            new Length(0.072),
            Duration.ofMillis(250),
            Loss.MSE,
            List.of(4, 8),
            Optional.empty(),
            new Training(7, 0.1)),
        SettingTree.parse("distance=7.2cm").bind(Example.class));
  }

  @Test
  void anInlineRecordHasNoPrefix() {
    record Longer(
        @Setting(doc = "Training.", inline = true, byDefault = "samples=7") Training training) {}
    assertEquals(
        new Longer(new Training(7, 0.5)),
        SettingTree.parse("learning_rate=0.5").bind(Longer.class));
  }

  @Test
  void readsValuesAsPeopleWriteThem() {
    List<String> written =
        List.of(
            "distance=12.5 µm",
            "loss=Cross_Entropy",
            "widths=[2,4,8]",
            "table=../t.csv",
            "training.samples=3e4");
    Example example = SettingTree.parse(written, "--set", Path.of("/lab/runs")).bind(Example.class);
    assertEquals(
        new Example(
            new Length(12.5e-6),
            Duration.ofMillis(250),
            Loss.CROSS_ENTROPY,
            List.of(2, 4, 8),
            Optional.of(Path.of("/lab/t.csv")),
            new Training(30_000, 0.1)),
        example);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          m.distanse=1m | unknown key 'm.distanse'; the nearest known key is 'm.distance'
          m.samples=1 | the nearest known key is 'm.training.samples'
          m.distance=30 | 'm.distance' must be a length with its unit
          m.training.samples=0 | 'm.training.samples' must be at least 1, not '0'
          m.training.samples=8.000 | without separators
          m.training.learning_rate=0,1 | without commas
          m.training.learning_rate=1e999 | must be finite
          m.loss=hinge | one of cross-entropy, mse
          """)
  void namesWhatIsWrong(String assignment, String expected) {
    SettingTree tree = SettingTree.parse("m.distance=1m", assignment).section("m");
    String message =
        assertThrows(BadInputException.class, () -> tree.bind(Example.class)).getMessage();
    assertTrue(message.contains(expected), message);
  }
}
