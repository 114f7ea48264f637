package org.lightloop.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Dictionary;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.bench.definition.BenchDefinition;
import org.lightloop.bench.yaml.YamlFiles;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps each bench as one factory configuration, whose {@code definition} is its bench file. */
final class AdminBenchStore implements BenchStore {
  static final String FACTORY = "org.lightloop.bench";

  private static final Logger LOG = LoggerFactory.getLogger(AdminBenchStore.class);
  private static final String DEFINITION = "definition";

  private final ConfigurationAdmin admin;
  private final YamlFiles yaml = new YamlFiles();

  AdminBenchStore(ConfigurationAdmin admin) {
    this.admin = admin;
  }

  @Override
  public Map<String, SettingTree> load() {
    Map<String, SettingTree> benches = new TreeMap<>();
    for (Configuration stored : stored()) {
      try {
        Dictionary<String, Object> properties = stored.getProperties();
        String text = String.valueOf(properties.get(DEFINITION));
        SettingTree bench = yaml.parse(text, "the configuration " + stored.getPid(), Path.of(""));
        benches.put(BenchDefinition.parse(bench).name(), bench);
      } catch (BadInputException | IllegalStateException e) {
        LOG.error("A configured bench is ignored: {}", e.getMessage());
      }
    }
    return benches;
  }

  @Override
  public void save(String name, Optional<SettingTree> definition) {
    try {
      Configuration stored = admin.getFactoryConfiguration(FACTORY, name, "?");
      if (definition.isPresent()) {
        stored.update(new Hashtable<>(Map.of(DEFINITION, yaml.toYaml(definition.get()))));
      } else {
        stored.delete();
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot store the bench '" + name + "': " + e.getMessage(), e);
    }
  }

  private List<Configuration> stored() {
    try {
      Configuration[] found = admin.listConfigurations("(service.factoryPid=" + FACTORY + ")");
      return found == null ? List.of() : List.of(found);
    } catch (IOException | InvalidSyntaxException e) {
      throw new IllegalStateException("cannot read the configured benches: " + e.getMessage(), e);
    }
  }
}
