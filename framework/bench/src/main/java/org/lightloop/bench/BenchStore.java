package org.lightloop.bench;

import java.util.Map;
import java.util.Optional;
import org.lightloop.api.settings.SettingTree;

/** Where configured benches are kept across restarts. */
interface BenchStore {
  /** Every stored definition that can be read, by name. */
  Map<String, SettingTree> load();

  /** Stores a definition, or removes it if there is none. */
  void save(String name, Optional<SettingTree> definition);
}
