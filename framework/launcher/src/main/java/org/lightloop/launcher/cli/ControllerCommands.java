package org.lightloop.launcher.cli;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.BadInputException;
import org.lightloop.launcher.host.HostLog;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The commands that start, ask after and stop the long-running controller. */
final class ControllerCommands {
  private ControllerCommands() {}

  @Command(name = "serve", description = "Run the controller until it is stopped.")
  static final class Serve extends ControllerCommand {
    @Parameters(arity = "0..1", paramLabel = "BENCH.yaml", description = "A bench to configure.")
    @Nullable String bench;

    @Mixin SetOption settings = new SetOption();

    Serve() {
      super(Access.SERVE);
    }

    @Override
    void run(Session session) throws IOException, InterruptedException {
      if (bench != null) {
        session.call("bench/apply", Map.of("file", bench, "set", settings.items));
      } else if (!settings.items.isEmpty()) {
        throw new BadInputException("--set changes a bench file, and none was given");
      }
      Optional<String> console = ConsoleCommand.address(session);
      session.announce();
      Terminal terminal = session.terminal();
      HostLog.echo(terminal::say);
      Map<String, Object> ready =
          new TreeMap<>(
              Map.of("home", session.home().toString(), "pid", ProcessHandle.current().pid()));
      console.ifPresent(url -> ready.put("console", url));
      // A service's output is a log, so the token stays out of it.
      String where =
          console
              .map(url -> "\nThe console is at " + url + "; 'lightloop console' adds its token.")
              .orElse("");
      terminal.result(
          ready,
          () -> "Serving " + session.home() + ". End with 'lightloop stop' or Ctrl-C." + where);
      session.awaitControllerEnd();
    }
  }

  @Command(name = "status", description = "Show the controller's runs, benches and devices.")
  static final class Status extends SimpleCommand {
    Status() {
      super("status", Access.RUNNING_ONLY);
    }
  }

  @Command(
      name = "stop",
      description = "Checkpoint runs, make benches safe and end the controller.")
  static final class Stop extends ControllerCommand {
    Stop() {
      super(Access.RUNNING_ONLY);
    }

    @Override
    void run(Session session) throws IOException, InterruptedException {
      session.call("stop", Map.of());
      session.awaitControllerEnd();
      session.terminal().result(Map.of("stopped", true), () -> "The controller has stopped.");
    }

    @Override
    void withoutController(Places places, Terminal terminal) {
      terminal.result(
          Map.of("stopped", false), () -> "No controller serves " + places.home() + ".");
    }
  }
}
