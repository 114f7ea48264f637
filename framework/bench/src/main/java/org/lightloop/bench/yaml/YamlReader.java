package org.lightloop.bench.yaml;

import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.settings.SettingValue;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.ReaderException;

/** Flattens one document into dotted keys. Values stay text, so YAML never guesses a type. */
final class YamlReader {
  private static final int DEEPEST = 20;
  // Counted with aliases expanded, which also bounds what a short file can unfold into.
  private static final int MOST_VALUES = 10_000;
  private static final int MOST_CHARACTERS = 1 << 21;
  private static final char NO_BREAK_SPACE = 0xa0;
  private static final String USE_SPACES =
      "this line has a no-break space (U+00A0); use ordinary spaces";
  private static final Pattern TAB_INDENT = Pattern.compile("(?m)^ *\\t[ \\t]*[^\\s#]");
  private static final Pattern QUOTED_OR_SEPARATING =
      Pattern.compile(
          "(?m)\"[^\"\\n]*+\"|'[^'\\n]*+'|(?<blanks>(?<=\\S)[ \\t]++|^[ \\t]++(?=#|$))");

  private final String source;
  private final Path folder;
  private final Map<String, SettingValue> values = new LinkedHashMap<>();
  private int valuesSeen;
  private long charactersSeen;

  YamlReader(String source, Path folder) {
    this.source = source;
    this.folder = folder;
  }

  SettingTree read(String yaml) {
    List<Node> documents = compose(yaml).stream().filter(node -> !isNull(node)).toList();
    if (documents.size() > 1) {
      throw refusal(documents.get(1), "a second document starts here; a file holds only one");
    }
    for (Node document : documents) {
      if (!(document instanceof MappingNode)) {
        throw refusal(document, "expected settings of the form 'key: value'");
      }
      flatten("", document, document, 0);
    }
    return SettingTree.of(values);
  }

  private List<Node> compose(String yaml) {
    LoaderOptions options = new LoaderOptions();
    options.setNestingDepthLimit(2 * DEEPEST);
    options.setMaxAliasesForCollections(MOST_VALUES);
    // YAML allows tabs anywhere but in indentation; the parser does not.
    String text = QUOTED_OR_SEPARATING.matcher(yaml).replaceAll(YamlReader::tabsAsSpaces);
    try {
      List<Node> documents = new ArrayList<>();
      new Yaml(options).composeAll(new StringReader(text)).forEach(documents::add);
      return documents;
    } catch (MarkedYAMLException e) {
      throw new BadInputException(explain(e, text), e);
    } catch (ReaderException e) {
      throw new BadInputException(
          "%s is not a text file: it holds the character U+%04X"
              .formatted(source, e.getCodePoint()),
          e);
    } catch (YAMLException e) {
      throw new BadInputException(source + ": " + e.getMessage(), e);
    }
  }

  private static String tabsAsSpaces(MatchResult match) {
    return match.group("blanks") == null ? "$0" : match.group().replace('\t', ' ');
  }

  private String explain(MarkedYAMLException e, String text) {
    Mark mark = e.getProblemMark();
    String line = text.lines().skip(mark.getLine()).findFirst().orElse("");
    if (TAB_INDENT.matcher(line).find()) {
      return origin(mark) + ": this line is indented with a tab; YAML needs spaces";
    }
    List<String> lines = text.lines().limit(mark.getLine() + 1L).toList();
    // The parser reads on past a no-break space, and stumbles on the next line.
    for (int i = Math.max(0, lines.size() - 2); i < lines.size(); i++) {
      if (lines.get(i).indexOf(NO_BREAK_SPACE) >= 0) {
        return source + " line " + (i + 1) + ": " + USE_SPACES;
      }
    }
    Mark start = e.getContextMark();
    String context =
        start == null ? "" : " (%s on line %d)".formatted(e.getContext(), start.getLine() + 1);
    return origin(mark) + ": not valid YAML: " + e.getProblem() + context;
  }

  private void flatten(String key, Node place, Node node, int depth) {
    check(node, depth);
    if (node instanceof MappingNode section) {
      entriesOf(section, depth)
          .forEach(
              (name, entry) ->
                  flatten(
                      key.isEmpty() ? name : key + "." + name,
                      entry.getKeyNode(),
                      entry.getValueNode(),
                      depth + 1));
      return;
    }
    String text =
        node instanceof SequenceNode list
            ? list.getValue().stream().map(item -> item(key, item)).collect(Collectors.joining(","))
            : scalar(node);
    spend(place, key);
    SettingValue value = new SettingValue(text, origin(place.getStartMark()), folder);
    SettingValue earlier = values.put(key, value);
    if (earlier != null) {
      throw refusal(place, "'" + key + "' is given twice; it is also at " + earlier.origin());
    }
  }

  /** A section's own entries, then those that {@code <<} merges in and it does not override. */
  private Map<String, NodeTuple> entriesOf(MappingNode section, int depth) {
    Map<String, NodeTuple> entries = new LinkedHashMap<>();
    List<Node> merged = new ArrayList<>();
    for (NodeTuple entry : section.getValue()) {
      Node key = entry.getKeyNode();
      if (key.getTag().equals(Tag.MERGE)) {
        Node value = entry.getValueNode();
        merged.addAll(value instanceof SequenceNode list ? list.getValue() : List.of(value));
        continue;
      }
      String name = nameOf(key);
      NodeTuple earlier = entries.put(name, entry);
      if (earlier != null) {
        int line = earlier.getKeyNode().getStartMark().getLine() + 1;
        throw refusal(key, "'" + name + "' is given twice; it is also on line " + line);
      }
    }
    for (Node other : merged) {
      check(other, depth + 1);
      if (!(other instanceof MappingNode defaults)) {
        throw refusal(section, "'<<' can only merge sections");
      }
      entriesOf(defaults, depth + 1).forEach(entries::putIfAbsent);
    }
    return entries;
  }

  private String nameOf(Node key) {
    if (!(key instanceof ScalarNode name) || name.getValue().isBlank()) {
      throw refusal(key, "a key must be a word");
    } else if (name.getValue().indexOf(NO_BREAK_SPACE) >= 0) {
      throw refusal(key, USE_SPACES);
    }
    spend(key, name.getValue());
    return name.getValue();
  }

  private String item(String key, Node item) {
    check(item, 0);
    if (!(item instanceof ScalarNode)) {
      throw refusal(item, "the list '" + key + "' can hold only plain values; remove the '-'");
    } else if (scalar(item).contains(",")) {
      throw refusal(item, "an item of the list '" + key + "' cannot hold a comma");
    }
    return scalar(item);
  }

  private String scalar(Node node) {
    String text = isNull(node) ? "" : ((ScalarNode) node).getValue();
    spend(node, text);
    return text;
  }

  private void check(Node node, int depth) {
    if (depth > DEEPEST) {
      throw refusal(
          node, "nesting is deeper than " + DEEPEST + " levels, or an anchor refers to itself");
    } else if (++valuesSeen > MOST_VALUES) {
      throw refusal(node, "the file has more than " + MOST_VALUES + " values");
    } else if (!node.getTag().startsWith(Tag.PREFIX)) {
      throw refusal(node, "tags such as '" + node.getTag() + "' are not supported");
    }
  }

  private void spend(Node node, String text) {
    charactersSeen += text.length();
    if (charactersSeen > MOST_CHARACTERS) {
      throw refusal(node, "the file unfolds to more than " + MOST_CHARACTERS + " characters");
    }
  }

  private static boolean isNull(Node node) {
    return node instanceof ScalarNode && node.getTag().equals(Tag.NULL);
  }

  private BadInputException refusal(Node node, String problem) {
    return new BadInputException(origin(node.getStartMark()) + ": " + problem);
  }

  private String origin(Mark mark) {
    return source + " line " + (mark.getLine() + 1);
  }
}
