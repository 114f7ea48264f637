package org.lightloop.device.scpi;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lightloop.api.device.DeviceException;

/** Reads and writes SCPI's numbers and errors, the same in every locale. */
final class Answers {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,3})?");
  private static final Pattern ERROR = Pattern.compile("([-+]?\\d{1,5})\\s*,\\s*[\"A-Za-z][ -~]*");

  /** SCPI writes overload and not-a-number as 9.9E37 and 9.91E37. */
  private static final double OVERLOAD = 9e37;

  private Answers() {}

  static double number(String answer) {
    if (!NUMBER.matcher(answer).matches()) {
      throw garbled(answer, "a number");
    }
    double value = Double.parseDouble(answer);
    if (Math.abs(value) >= OVERLOAD) {
      throw new DeviceException("the instrument is overloaded or has no reading: " + answer);
    }
    return value;
  }

  /** A number, or the words that some instruments use for 1 and 0. */
  static double state(String answer) {
    return switch (answer.toUpperCase(Locale.ROOT)) {
      case "ON" -> 1;
      case "OFF" -> 0;
      default -> number(answer);
    };
  }

  static boolean isErrorReport(String answer) {
    return ERROR.matcher(answer).matches();
  }

  /** The code of an answer to {@code SYST:ERR?}; 0 is no error. */
  static int errorCode(String answer) {
    Matcher parts = ERROR.matcher(answer);
    if (!parts.matches()) {
      throw garbled(answer, "an error report");
    }
    return Integer.parseInt(parts.group(1));
  }

  /** Whether this could be an answer to {@code *IDN?}: maker, model, serial number and firmware. */
  static boolean isIdentity(String answer) {
    return answer.split(",", -1).length >= 4
        && answer.chars().allMatch(c -> c >= ' ' && c <= '~')
        && !NUMBER.matcher(answer.split(",", 2)[0].strip()).matches();
  }

  /** Nine digits, with a point and no exponent. */
  static String text(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(9)).stripTrailingZeros().toPlainString();
  }

  static DeviceException garbled(String answer, String expected) {
    String shown = answer.substring(0, Math.min(answer.length(), 60)).replaceAll("[^ -~]", "?");
    return new DeviceException("the instrument sent '" + shown + "', which is not " + expected);
  }
}
