package org.lightloop.bench.definition;

import java.util.regex.Pattern;
import org.lightloop.api.BadInputException;

/** Names of benches, roles and agents. They become parts of topics and keys, so they are plain. */
public final class Names {
  public static final Pattern FORM = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,63}");

  private Names() {}

  public static boolean isValid(String name) {
    return FORM.matcher(name).matches();
  }

  public static String require(String name, String origin, String what) {
    if (!isValid(name)) {
      throw new BadInputException(
          "%s: '%s' cannot name %s; use up to 64 letters, digits, '-' and '_'"
              .formatted(origin, name, what));
    }
    return name;
  }
}
