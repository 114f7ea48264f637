package org.lightloop.launcher.cli;

import java.io.IOException;

/** A command that needs a controller. Most can extend {@link SimpleCommand}. */
abstract class ControllerCommand implements Subcommand {
  private final Access access;

  ControllerCommand(Access access) {
    this.access = access;
  }

  abstract void run(Session session) throws IOException, InterruptedException;

  @Override
  public final void run(Places places, Terminal terminal) throws IOException, InterruptedException {
    try (Session session = new Session(places, terminal, access)) {
      if (session.open()) {
        run(session);
      } else {
        withoutController(places, terminal);
      }
    }
  }

  void withoutController(Places places, Terminal terminal) {
    throw new IllegalStateException(
        "no controller serves " + places.home() + "; start one with 'lightloop serve'");
  }
}
