package org.lightloop.imaging;

import java.util.Arrays;
import org.lightloop.api.device.Identity;

/** The settings that change what a unit shows or reads, and so what its calibrations hold for. */
public final class SetUp {
  private SetUp() {}

  /** An identity whose serial number ends in a digest of the settings' text. */
  public static Identity identity(String model, String serial, Object... settings) {
    String digest = "%08x".formatted(Arrays.toString(settings).hashCode());
    return new Identity(model, serial + "/" + digest, false);
  }
}
