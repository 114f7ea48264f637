package org.lightloop.launcher.doctor;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/**
 * One thing that the doctor saw.
 *
 * @param advice what to do about it; empty only if it is {@link Level#OK}
 */
public record Finding(String check, Level level, String message, String advice) {
  /** How much a finding matters. */
  public enum Level {
    OK,
    /** Matters only to some users, such as a library for a camera that they may not have. */
    NOTE,
    /** Lightloop works, but slowly or at a risk. */
    WARNING,
    /** Lightloop cannot work. */
    PROBLEM
  }

  public static Finding ok(String check, String message) {
    return new Finding(check, Level.OK, message, "");
  }

  public static Finding note(String check, String message, String advice) {
    return new Finding(check, Level.NOTE, message, advice);
  }

  public static Finding warning(String check, String message, String advice) {
    return new Finding(check, Level.WARNING, message, advice);
  }

  public static Finding problem(String check, String message, String advice) {
    return new Finding(check, Level.PROBLEM, message, advice);
  }

  public Map<String, String> toJson() {
    Map<String, String> json = new LinkedHashMap<>();
    json.put("check", check);
    json.put("level", level.name().toLowerCase(Locale.ROOT));
    json.put("message", message);
    json.put("advice", advice);
    return json;
  }

  static String gigabytes(long bytes) {
    return String.format(Locale.ROOT, "%.1f GB", bytes / 1e9);
  }
}
