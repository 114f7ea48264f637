package org.lightloop.app.video;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;

/**
 * KTH's {@code 00sequences.txt}: the people of each part, and the frames that show each action.
 *
 * @param train the training and the validation people, which gives the paper's 16 to 9
 */
record SplitFile(List<String> train, List<String> test, Map<String, BitSet> frames) {
  static final SplitFile NONE = new SplitFile(List.of(), List.of(), Map.of());

  private static final String USUAL_NAME = "00sequences.txt";
  private static final long MOST_BYTES = 16 << 20;
  private static final Pattern PEOPLE =
      Pattern.compile("(?i)(training|validation|test)\\s*:\\s*(.*)");
  private static final Pattern FRAMES = Pattern.compile("(\\S+)\\s+frames\\s+(\\d.*)");
  private static final Pattern RANGE = Pattern.compile("(\\d{1,6})\\s*-\\s*(\\d{1,6})");

  /** The file that is named, or else the usual one in the data's folder, if there is one. */
  static SplitFile find(Optional<Path> named, List<Path> data) {
    return named
        .or(
            () ->
                data.stream()
                    .map(each -> each.resolve(USUAL_NAME))
                    .filter(Files::exists)
                    .findFirst())
        .map(SplitFile::read)
        .orElse(NONE);
  }

  private static SplitFile read(Path file) {
    SplitFile split = new SplitFile(new ArrayList<>(), new ArrayList<>(), new HashMap<>());
    List<String> lines = text(file).lines().map(String::strip).toList();
    for (int index = 0; index < lines.size(); index++) {
      Matcher people = PEOPLE.matcher(lines.get(index));
      Matcher frames = FRAMES.matcher(lines.get(index));
      if (people.matches()) {
        (people.group(1).equalsIgnoreCase("test") ? split.test : split.train)
            .addAll(people(people.group(2)));
      } else if (frames.matches()) {
        split.frames.put(frames.group(1), ranges(frames.group(2), file + ":" + (index + 1)));
      }
    }
    if (split.test.isEmpty()) {
      throw new BadInputException(file + ": has no line such as 'Test: person22, 02, 03'");
    }
    return split;
  }

  private static String text(Path file) {
    try {
      if (Files.size(file) > MOST_BYTES) {
        throw new BadInputException(file + ": is larger than a split file may be (16 MB)");
      }
      String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
      if (text.indexOf(0) >= 0) {
        throw new BadInputException(file + ": is UTF-16 or not text; save it as UTF-8");
      }
      return text.replace("\uFEFF", "");
    } catch (IOException e) {
      throw new BadInputException(file + ": cannot be read (" + e + ")", e);
    }
  }

  /** In {@code person11, 12, 13}, a bare number takes the first name's letters. */
  private static List<String> people(String list) {
    List<String> names = Stream.of(list.split("[,\\s\\u00A0]+")).filter(n -> !n.isEmpty()).toList();
    return names.stream()
        .map(
            name -> name.matches("\\d+") ? names.getFirst().replaceFirst("\\d+$", "") + name : name)
        .toList();
  }

  private static BitSet ranges(String list, String origin) {
    BitSet frames = new BitSet();
    for (String each : list.split(",", 0)) {
      Matcher range = RANGE.matcher(each.strip());
      int first = range.matches() ? Integer.parseInt(range.group(1)) : 0;
      if (first < 1 || first > Integer.parseInt(range.group(2))) {
        throw new BadInputException(
            origin + ": '" + each.strip() + "' is not a range of frames such as 1-95");
      }
      frames.set(first - 1, Integer.parseInt(range.group(2)));
    }
    return frames;
  }

  /** Which frames of a video, counted from 0, show its action; all of them if it is not listed. */
  IntPredicate framesOf(String video) {
    BitSet listed = frames.get(video.replaceFirst("_uncomp$", ""));
    return listed == null ? _ -> true : listed::get;
  }
}
