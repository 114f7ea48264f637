package org.lightloop.device.scpi;

import java.time.Duration;
import java.util.Optional;
import org.lightloop.api.settings.Setting;

/** How to talk to an instrument, whatever its kind. */
public record LineSettings(
    @Setting(doc = "How long an answer may take.", byDefault = "5s", min = 0.01, max = 3600)
        Duration timeout,
    @Setting(doc = "What ends a line. With lf, answers may end in CR LF.", byDefault = "lf")
        End end,
    @Setting(doc = "A serial port's speed.", byDefault = "9600", min = 50) int baud,
    @Setting(doc = "Whether a serial port uses RTS/CTS.", byDefault = "false") boolean rtsCts,
    @Setting(
            doc =
                "Whether to find the end of old answers by an echo through *ESE. Unset, only serial"
                    + " ports do; a serial-to-TCP gateway needs it too.")
        Optional<Boolean> echo) {

  /** The characters after a command. */
  public enum End {
    LF("\n"),
    CRLF("\r\n"),
    CR("\r");

    final String text;

    End(String text) {
      this.text = text;
    }
  }

  /** For a last word to the instrument, which must not hold up a cancelled call. */
  LineSettings hurried() {
    return new LineSettings(Duration.ofMillis(300), end, baud, rtsCts, echo);
  }
}
