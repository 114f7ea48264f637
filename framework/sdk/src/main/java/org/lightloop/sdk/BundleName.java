package org.lightloop.sdk;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;

/**
 * A new bundle's names, which all follow from its kind and one word.
 *
 * @param plugin what experiment and bench files call it
 */
public record BundleName(BundleKind kind, String plugin) {
  private static final int LONGEST = 60;
  private static final Pattern FORM = Pattern.compile("[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*");

  public BundleName {
    if (plugin.length() > LONGEST) {
      throw new BadInputException("a name has at most " + LONGEST + " characters");
    } else if (!FORM.matcher(plugin).matches()) {
      throw new BadInputException(
          "'%s' cannot be a name. Begin with a letter, and join words of a-z and 0-9 by - or _, as in '%s'"
              .formatted(plugin, suggestion(kind, plugin)));
    }
  }

  private static String suggestion(BundleKind kind, String typed) {
    String words =
        Normalizer.normalize(typed, Normalizer.Form.NFD)
            .replaceAll("\\p{M}", "")
            .replaceAll("[^A-Za-z0-9]+", "-")
            .replaceAll("^-|-$", "")
            .toLowerCase(Locale.ROOT);
    return FORM.matcher(words).matches() ? words : "my-" + (words.isEmpty() ? kind.word() : words);
  }

  /** The name in {@code bundle list}, {@code bundle update} and {@code bundle remove}. */
  public String bundle() {
    return "lab." + kind.word() + "." + plugin;
  }

  /** It ends in its interface's name, so that it is no keyword and hides no class that it uses. */
  String javaClass() {
    String words =
        Stream.of(plugin.split("[-_]"))
            .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
            .collect(Collectors.joining());
    String suffix = kind.apiType();
    return words.endsWith(suffix) && !words.equals(suffix) ? words : words + suffix;
  }

  String javaPackage() {
    return "lab." + javaClass().toLowerCase(Locale.ROOT);
  }
}
