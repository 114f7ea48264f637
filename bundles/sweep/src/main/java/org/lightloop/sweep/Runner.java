package org.lightloop.sweep;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.lightloop.api.settings.SettingTree;

/** Runs experiments to their end. */
interface Runner {
  /** How a run ended. */
  sealed interface Ending {}

  /** It has a {@code result.json}. */
  record Completed(Fields result) implements Ending {}

  record Failed(String reason, boolean badInput) implements Ending {}

  /** The controller would not start it. */
  record Refused(String reason) implements Ending {}

  record Cancelled() implements Ending {}

  /** This bundle is stopping; the run is not over. */
  record Left() implements Ending {}

  /**
   * Starts a run in the folder, or continues the one that is there.
   *
   * @param started told the run's id
   */
  Ending run(Path experiment, SettingTree overrides, Path folder, Consumer<String> started);
}
