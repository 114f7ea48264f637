package org.lightloop.launcher.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The {@code --set} option, for commands to mix in. */
final class SetOption {
  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Override a setting. Paths are relative to the working directory.")
  List<String> items = new ArrayList<>();
}
