package org.lightloop.launcher.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class DisplayTest {
  private static final long SECOND = 1_000_000_000L;

  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  private Terminal terminal(boolean interactive) {
    PrintStream stream = new PrintStream(err, true, StandardCharsets.UTF_8);
    return new Terminal(stream, stream, interactive, false);
  }

  private static Fields json(String text) {
    return Fields.parse(text.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
  }

  private static Fields progress(int done) {
    return json(
        "{'phase':'adapt','phase_index':1,'phases':3,'done':%d,'total':200,'seconds_left':75}"
            .formatted(done));
  }

  @Test
  void aLogGetsAPlainLineNowAndThen() {
    ProgressDisplay display = new ProgressDisplay(terminal(false));
    display.show(progress(0), 0);
    display.show(progress(20), SECOND);
    display.show(progress(100), 11 * SECOND);
    assertEquals(
        "[2/3] adapt  0%  1:15 left\n[2/3] adapt  50%  1:15 left\n",
        err.toString(StandardCharsets.UTF_8));
  }

  @Test
  void aTerminalGetsABar() {
    new ProgressDisplay(terminal(true)).show(progress(50), 0);
    assertTrue(err.toString(StandardCharsets.UTF_8).contains(" █████░░░░░░░░░░░░░░░ 25%"));
  }

  @Test
  void messagesCannotCommandTheTerminal() {
    terminal(true).say("red\033[31m");
    assertEquals("red [31m\n", err.toString(StandardCharsets.UTF_8));
  }

  @Test
  void theClosingTableSaysWhenItIsSimulated() {
    Fields state =
        json(
            """
            {'report':'r.html','result':{'simulated':true,'exposures':64000,'metrics':{
              'adapted':{'accuracy':0.879},'ideal':{'accuracy':0.892},'direct':{'accuracy':0.282}}}}
            """);
    assertEquals(
        """

        Results on test data (simulated bench)
                   accuracy
          ideal    89.20%
          direct   28.20%
          adapted  87.90%

        Exposures: 64,000
        Report: r.html\
        """,
        ResultTable.of(state));
  }

  @Test
  void repliesBecomeOutlinesAndTables() {
    Fields reply = json("{'sum':1234567.25,'runs':[{'id':'a','loss':0.12345678},{'id':'bb'}]}");
    assertEquals(
        "sum: 1234567\nruns:\n  id  loss\n  a   0.123457\n  bb", PlainText.of(reply.values()));
  }
}
