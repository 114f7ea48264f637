package org.lightloop.api.host;

import java.nio.file.Path;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.SettingTree;
import org.osgi.annotation.versioning.ProviderType;

/** Reads and writes the YAML of experiment and bench files. */
@ProviderType
public interface SettingFiles {
  /**
   * Reads a file into dotted keys, each with its line.
   *
   * @throws BadInputException naming the file, the line and the cause
   */
  SettingTree read(Path file);

  /** Nested YAML that {@link #read} turns back into the same keys and values. */
  String toYaml(SettingTree settings);
}
