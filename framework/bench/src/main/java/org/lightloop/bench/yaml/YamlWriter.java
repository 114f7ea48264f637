package org.lightloop.bench.yaml;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.settings.SettingValue;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.NonPrintableStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.resolver.Resolver;

/** Nests dotted keys again. */
final class YamlWriter {
  private static final Resolver RESOLVER = new Resolver();
  private static final Set<Tag> UNQUOTED = Set.of(Tag.INT, Tag.FLOAT, Tag.BOOL);

  private YamlWriter() {}

  static String write(SettingTree settings) {
    DumperOptions options = new DumperOptions();
    options.setSplitLines(false);
    options.setNonPrintableStyle(NonPrintableStyle.ESCAPE);
    StringWriter text = new StringWriter();
    new Yaml(options).serialize(section(settings), text);
    return text.toString();
  }

  private static Node section(SettingTree tree) {
    List<NodeTuple> entries = new ArrayList<>();
    for (String child : tree.children()) {
      SettingTree inside = tree.section(child);
      if (tree.get(child).isEmpty() && !child.isEmpty() && !inside.children().contains("")) {
        entries.add(new NodeTuple(scalar(child), section(inside)));
        continue;
      }
      // A key that is both a value and a section cannot nest, so it keeps its dots.
      tree.get(child).ifPresent(value -> entries.add(entry(child, value)));
      inside.values().forEach((key, value) -> entries.add(entry(child + "." + key, value)));
    }
    return new MappingNode(Tag.MAP, entries, FlowStyle.BLOCK);
  }

  private static NodeTuple entry(String key, SettingValue value) {
    return new NodeTuple(scalar(key), scalar(value.text()));
  }

  private static Node scalar(String text) {
    Tag tag = RESOLVER.resolve(NodeId.scalar, text, true);
    boolean hasControls = text.chars().anyMatch(Character::isISOControl);
    ScalarStyle style = hasControls ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.PLAIN;
    return new ScalarNode(UNQUOTED.contains(tag) ? tag : Tag.STR, text, null, null, style);
  }
}
