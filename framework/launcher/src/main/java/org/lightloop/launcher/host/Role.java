package org.lightloop.launcher.host;

import java.nio.file.Path;

/** What a host is for. */
public sealed interface Role {
  /** The framework property {@code lightloop.mode}. */
  String mode();

  /** A controller that runs until it is stopped, and continues unfinished runs. */
  record Serve() implements Role {
    @Override
    public String mode() {
      return "serve";
    }
  }

  /** A controller that lasts as long as one command. */
  record Transient() implements Role {
    @Override
    public String mode() {
      return "transient";
    }
  }

  /** Serves devices to the controller that the credentials file {@code connection} names. */
  record Agent(String name, Path connection) implements Role {
    @Override
    public String mode() {
      return "agent";
    }
  }
}
