package org.lightloop.api.device;

import java.util.Arrays;

/** Which physical unit a device is. Calibrations hold only for the identities they were made on. */
public record Identity(String model, String serial, boolean simulated) {
  /**
   * This unit as it is set up. Its serial number ends in a digest of the settings' text, so give
   * those that change what it puts out or reads, and whose text is the same in every process.
   */
  public Identity withSettings(Object... settings) {
    String digest = "%08x".formatted(Arrays.toString(settings).hashCode());
    return new Identity(model, serial + "/" + digest, simulated);
  }
}
