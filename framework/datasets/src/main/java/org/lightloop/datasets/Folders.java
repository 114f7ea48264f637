package org.lightloop.datasets;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;

/** Lists data folders in the same order on every machine, without what desktops leave in them. */
public final class Folders {
  /** Names in which the same text has different numbers at the end go by those numbers. */
  static final Comparator<String> NATURAL_ORDER =
      Comparator.comparing((String name) -> name.substring(0, numberStart(name)))
          .thenComparing(name -> new BigInteger("0" + name.substring(numberStart(name))))
          .thenComparing(Comparator.naturalOrder());

  /** Includes kinds that no format here reads, so that they are refused and not passed over. */
  private static final Pattern PICTURE =
      Pattern.compile("(?i).*\\.(png|jpe?g|tiff?|bmp|gif|webp|heic|avif)");

  private Folders() {}

  private static int numberStart(String name) {
    int start = name.length();
    while (start > 0 && name.charAt(start - 1) >= '0' && name.charAt(start - 1) <= '9') {
      start--;
    }
    return start;
  }

  /** Files whose whole name matches; none if {@code folder} is not a folder. */
  public static List<Path> files(Path folder, Pattern names) {
    return entries(folder).stream()
        .filter(each -> !Files.isDirectory(each) && names.matcher(name(each)).matches())
        .toList();
  }

  static List<Path> pictures(Path folder) {
    return files(folder, PICTURE);
  }

  static boolean isPicture(Path file) {
    return PICTURE.matcher(name(file)).matches();
  }

  public static List<Path> subfolders(Path folder) {
    return entries(folder).stream().filter(Files::isDirectory).toList();
  }

  public static String name(Path path) {
    return String.valueOf(path.getFileName());
  }

  public static String stem(Path path) {
    return name(path).replaceFirst("(?i)\\.[^.]+(\\.gz)?$", "");
  }

  private static List<Path> entries(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(each -> !name(each).startsWith(".") && !name(each).equals("__MACOSX"))
          .sorted(Comparator.comparing(Folders::stem, NATURAL_ORDER).thenComparing(Folders::name))
          .toList();
    } catch (IOException e) {
      throw new BadInputException(folder + ": cannot be listed (" + e + ")", e);
    }
  }
}
