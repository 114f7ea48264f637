package org.lightloop.itests.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The commands of a Markdown page. */
public final class ManualPage {
  private static final Pattern FENCE_OR_SPAN =
      Pattern.compile("(?ms)^ *```(?<language>\\w*)[^\\n]*\\n(?<block>.*?)^ *```|`(?<span>[^`]+)`");
  private static final Pattern SHELL = Pattern.compile("sh|bash|shell");
  private static final Pattern OURS = Pattern.compile("(\\$ )?(\\./)?lightloop .*");

  private ManualPage() {}

  /**
   * In order: every line of a shell block, the lines of other blocks that call Lightloop, and code
   * in the text that begins with {@code ./lightloop} and an argument.
   */
  public static List<String> commands(String markdown) {
    List<String> commands = new ArrayList<>();
    for (Matcher code = FENCE_OR_SPAN.matcher(markdown); code.find(); ) {
      if (code.group("span") == null) {
        boolean shell = SHELL.matcher(code.group("language")).matches();
        code.group("block")
            .replace("\\\n", " ")
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .filter(line -> shell || OURS.matcher(line).matches())
            .forEach(line -> commands.add(line.replaceFirst("^\\$ ", "")));
      } else if (code.group("span").matches("(?s)\\./lightloop\\s.+")) {
        commands.add(code.group("span").replace('\n', ' '));
      }
    }
    return commands;
  }
}
