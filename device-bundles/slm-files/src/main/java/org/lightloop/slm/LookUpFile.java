package org.lightloop.slm;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;

/**
 * A look-up table as text: for each of the 256 grey levels, a line with the level and what to send
 * for it, or with the latter alone. Lines that begin with {@code #} are comments, and text above
 * the table is skipped.
 */
public final class LookUpFile {
  public static final int LEVELS = 256;

  private static final int LARGEST_FILE = 1 << 20;
  private static final int LARGEST_VALUE = 99_999;
  private static final Pattern SEPARATORS = Pattern.compile("[\\s,;\"]+");
  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,9}(\\.\\d{0,30})?([eE][-+]?\\d{1,2})?");

  private LookUpFile() {}

  /**
   * The value for each level. A vendor's table may have values above 255.
   *
   * @throws BadInputException if the file cannot be read or is no such table
   */
  public static int[] read(Path file) {
    int[] values = new int[LEVELS];
    int level = 0;
    List<String> lines = text(file).lines().map(String::strip).toList();
    for (int line = 0; line < lines.size(); line++) {
      List<String> cells =
          SEPARATORS.splitAsStream(lines.get(line)).filter(cell -> !cell.isEmpty()).toList();
      int[] row = cells.stream().mapToInt(LookUpFile::whole).toArray();
      // A heading that swallowed a level would leave the table short, and so be noticed.
      boolean heading = level == 0 && !cells.stream().allMatch(NUMBER.asMatchPredicate());
      if (cells.isEmpty() || heading || lines.get(line).startsWith("#")) {
        continue;
      }
      String place = file + ", line " + (line + 1);
      if (row.length > 2 || IntStream.of(row).anyMatch(number -> number < 0)) {
        throw new BadInputException(place + ": expected a level and a whole number");
      } else if (level == LEVELS) {
        throw new BadInputException(place + ": a look-up table ends after 256 levels");
      } else if (row.length == 2 && row[0] != level) {
        throw new BadInputException(place + ": expected the level " + level);
      }
      values[level++] = row[row.length - 1];
    }
    if (level < LEVELS) {
      throw new BadInputException(file + " has " + level + " levels, and a look-up table has 256");
    }
    return values;
  }

  /** The content of the file for these values. */
  public static String format(int[] values) {
    return IntStream.range(0, LEVELS)
        .mapToObj(level -> level + " " + values[level] + "\n")
        .collect(Collectors.joining());
  }

  /** Negative for anything but a whole number in range. NumPy writes those with exponents. */
  private static int whole(String cell) {
    double number = NUMBER.matcher(cell).matches() ? Double.parseDouble(cell) : -1;
    return number == Math.rint(number) && number <= LARGEST_VALUE ? (int) number : -1;
  }

  private static String text(Path file) {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(LARGEST_FILE + 1);
    } catch (IOException e) {
      throw new BadInputException("cannot read the look-up table " + file, e);
    }
    if (bytes.length > LARGEST_FILE) {
      throw new BadInputException(file + " is over 1 MiB, so it is no look-up table");
    }
    // Both of UTF-16's byte order marks begin with FE or FF.
    boolean wide = bytes.length > 0 && (bytes[0] | 1) == -1;
    return new String(bytes, wide ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8)
        .replace("\uFEFF", "");
  }
}
