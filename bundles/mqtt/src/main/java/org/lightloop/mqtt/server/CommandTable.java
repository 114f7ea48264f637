package org.lightloop.mqtt.server;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Command;

/** The commands on offer, which come and go with their bundles. */
final class CommandTable {
  private static final long POLL_MILLIS = 10;

  private final List<Command> commands = new CopyOnWriteArrayList<>();
  private final BooleanSupplier started;

  /**
   * Makes an empty table.
   *
   * @param started whether every bundle that is going to start has started
   */
  CommandTable(BooleanSupplier started) {
    this.started = started;
  }

  void add(Command command) {
    commands.addFirst(command);
  }

  void remove(Command command) {
    commands.remove(command);
  }

  /**
   * Waits while bundles are starting, even for a command that is here: it may need their plug-ins.
   *
   * @throws BadInputException if there is none of that name
   */
  Command find(String name) throws InterruptedException {
    while (!started.getAsBoolean()) {
      Thread.sleep(POLL_MILLIS);
    }
    for (Command command : commands) {
      if (command.name().equals(name)) {
        return command;
      }
    }
    throw new BadInputException(
        "unknown command '"
            + name
            + "'; is the bundle that serves it installed? This controller has: "
            + commands.stream().map(Command::name).sorted().collect(Collectors.joining(", ")));
  }
}
