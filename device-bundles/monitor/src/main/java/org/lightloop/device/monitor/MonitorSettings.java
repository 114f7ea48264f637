package org.lightloop.device.monitor;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Size;
import org.lightloop.api.settings.Setting;
import org.lightloop.imaging.Region;

/** The keys of the driver {@code monitor}. */
public record MonitorSettings(
    @Setting(doc = "The screen's number, from 0.", min = 0, max = 63) int screen,
    @Setting(doc = "Columns of the panel's own video mode.", min = 1, max = 8192) int width,
    @Setting(doc = "Rows of the panel's own video mode.", min = 1, max = 8192) int height,
    @Setting(doc = "The X display, if not that of the variable DISPLAY.") Optional<String> display,
    @Setting(doc = "The part of the screen that shows pictures.") Region region,
    @Setting(
            doc = "The time that the panel takes to follow a new picture.",
            byDefault = "300ms",
            min = 0,
            max = 60)
        Duration settle,
    @Setting(doc = "A flatness correction: a grey bitmap that is added to every picture.")
        Optional<Path> correction,
    @Setting(
            doc = "The screen's column where the correction begins.",
            byDefault = "0",
            min = 0,
            max = 8191)
        int correctionX,
    @Setting(doc = "The grey level that gives a phase of 2 pi.", min = 1, max = 256)
        Optional<Integer> twoPi,
    @Setting(doc = "A look-up table: the grey level to send for each of 256.") Optional<Path> lut,
    @Setting(doc = "Checks that each picture is really on the screen.", byDefault = "true")
        boolean readBack,
    @Setting(doc = "The panel's model, which a monitor cannot be asked.", byDefault = "monitor")
        String model,
    @Setting(doc = "The panel's serial number.", byDefault = "unknown") String serial) {

  public MonitorSettings {
    if (twoPi.isPresent() && lut.isPresent()) {
      throw new BadInputException(
          "give 'two_pi' or 'lut', not both: a table covers the whole 2 pi");
    }
  }

  Size mode() {
    return new Size(height, width);
  }
}
