package org.lightloop.device.kdc101;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * What a real KDC101 with firmware 2.2.11 and a Z8 stage sent, as captured by the project YAThorLib
 * (MIT licence). The serial number is blanked.
 */
final class Recorded {
  static final HexFormat HEX = HexFormat.of();

  static final String INFO =
      "060054008150000000004b4443313031000010000b020200"
          + HEX.formatHex(
              Arrays.copyOf("KDC101 DC Servo Drive".getBytes(StandardCharsets.US_ASCII), 60))
          + "030000000100";
  static final String ENABLED = "120201010150";
  static final String NOT_HOMED = "91040e0081500100dd16ccff00000e0001011090";
  static final String HOMED = "440401000150";
  static final String AT_MINUS_TWO = "1204060081500100feffffff";
  static final String MOVED_TO_34551 = "64040e0081500100f78600000000010000051090";
  static final String MOVED_TO_69108 = "64040e0081500100f40d01000000000000051090";
  static final String STOPPED_AT_94400 = "66040e0081500100c07001000000f4ff00051090";

  private Recorded() {}

  /** The recorded status block of an end-of-move message, as the answer to a status request. */
  static String asStatus(String ended) {
    return "91" + ended.substring(2);
  }
}
