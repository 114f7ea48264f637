package org.lightloop.api.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds what a user probably meant. */
public final class Spelling {
  private static final int LONGEST_COMPARED = 200;

  private Spelling() {}

  /** The known word that the fewest edits turn {@code word} into. */
  public static Optional<String> nearest(String word, Collection<String> known) {
    String typed =
        word.substring(0, Math.min(word.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
    // A right word in the wrong section is nearer than any misspelling.
    return known.stream()
        .min(
            Comparator.comparingInt(
                other -> other.endsWith("." + typed) ? 0 : edits(typed, other)));
  }

  private static int edits(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
