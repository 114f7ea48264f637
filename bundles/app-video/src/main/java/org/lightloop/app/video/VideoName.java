package org.lightloop.app.video;

import java.util.Collection;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Who does what in a video, from a name such as {@code lena_run2} or {@code person01_boxing_d1}.
 */
record VideoName(String person, String action) {
  private static final Pattern PARTS = Pattern.compile("([^_]+)_([^_]+)(_.*)?");

  static Optional<VideoName> of(String name) {
    Matcher parts = PARTS.matcher(name);
    return parts.matches()
        ? Optional.of(new VideoName(parts.group(1), parts.group(2)))
        : Optional.empty();
  }

  /**
   * A number at the end is a take if the rest is an action: {@code run2}, but not {@code wave2}.
   */
  VideoName withoutTake(Collection<String> actions) {
    String stem = action.replaceFirst("(?<=\\D)\\d+$", "");
    return actions.contains(stem) ? new VideoName(person, stem) : this;
  }
}
