package org.lightloop.launcher.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  private int execute(String... arguments) {
    return Main.execute(arguments, new PrintStream(out), new PrintStream(err));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          rnu x.yaml                     | Did you mean 'run'?
          run x.yaml --sett a=b          | Did you mean '--set'?
          run                            | EXPERIMENT.yaml
          bundle                         | one of list, install, update, remove
          benchmark s2nn --seconds soon  | 'soon'
          agent ../up --connection c     | cannot name an agent
          """)
  void aWrongCommandLineIsBadInputInTextAndJson(String line, String words) {
    assertEquals(2, execute((line + " --json").split(" ")));

    String message = err.toString(StandardCharsets.UTF_8);
    assertTrue(message.contains(words), message);
    assertEquals(1, message.lines().count());
    Fields answer = Fields.parse(out.toByteArray());
    assertTrue(answer.flag("bad_input"));
    assertTrue(answer.text("error").contains(words));
  }

  @Test
  void helpNeedsNoController() {
    assertEquals(0, execute("bundle", "update", "--help"));
    assertTrue(out.toString(StandardCharsets.UTF_8).contains("JAR-or-NAME"));
  }
}
