package org.lightloop.launcher.cli;

import java.util.Map;
import java.util.Objects;

/** {@code --version}. */
final class VersionCommand implements Subcommand {
  @Override
  public void run(Places places, Terminal terminal) {
    // The jar's manifest has it, so classes that are run from an IDE have none.
    String version =
        Objects.toString(Main.class.getPackage().getImplementationVersion(), "unpackaged");
    terminal.result(Map.of("version", version), () -> "lightloop " + version);
  }
}
