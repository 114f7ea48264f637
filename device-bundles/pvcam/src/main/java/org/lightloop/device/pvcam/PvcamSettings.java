package org.lightloop.device.pvcam;

import java.util.Optional;
import org.lightloop.api.settings.Setting;
import org.lightloop.imaging.Capture;

/** The keys of the driver {@code pvcam-camera}. */
public record PvcamSettings(
    @Setting(doc = "The name or full path of PVCAM, if not the usual one.")
        Optional<String> library,
    @Setting(doc = "The camera's name in PVCAM; needed if there are several.")
        Optional<String> camera,
    @Setting(doc = "The readout port.", byDefault = "0", min = 0, max = 255) int port,
    @Setting(doc = "The port's speed, which sets the depth.", byDefault = "0", min = 0, max = 255)
        int speed,
    @Setting(doc = "The speed's gain.", byDefault = "1", min = 1, max = 255) int gain,
    @Setting(doc = "When the camera's exposure output is high.", byDefault = "first-row")
        ExposeOut exposeOut,
    @Setting(doc = "What all cameras have.", inline = true) Capture capture) {

  /** While which rows of the rolling shutter expose, in the order of PVCAM's codes. */
  public enum ExposeOut {
    FIRST_ROW,
    ALL_ROWS,
    ANY_ROW
  }

  String libraryName() {
    boolean windows = System.getProperty("os.name").startsWith("Windows");
    return library.orElse(windows ? "pvcam64.dll" : "libpvcam.so.2");
  }
}
