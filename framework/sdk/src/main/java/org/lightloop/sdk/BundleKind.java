package org.lightloop.sdk;

import java.util.Locale;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;

/** What a new bundle holds. Each has a folder of templates under its word. */
public enum BundleKind {
  DEVICE("Driver"),
  STRATEGY("Strategy"),
  MODEL("Model"),
  APP("Application");

  private final String apiType;

  BundleKind(String apiType) {
    this.apiType = apiType;
  }

  /** The kind that a user calls by this word. */
  public static BundleKind parse(String word) {
    return Stream.of(values())
        .filter(kind -> kind.word().equalsIgnoreCase(word) || kind.apiType.equalsIgnoreCase(word))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "'"
                        + word
                        + "' is no kind of bundle; the kinds are device, strategy, model and app"));
  }

  /** As on the command line. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The interface that its component implements. */
  String apiType() {
    return apiType;
  }
}
