package org.lightloop.launcher.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.lightloop.api.BadInputException;
import org.lightloop.launcher.host.HomeLock;
import org.lightloop.launcher.host.Host;
import org.lightloop.launcher.host.HostLog;
import org.lightloop.launcher.host.Role;
import org.lightloop.mqtt.protocol.Credentials;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Hosts device bundles for a controller elsewhere. */
@Command(name = "agent", description = "Serve this machine's devices to a controller, over MQTT.")
final class AgentCommand implements Subcommand {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][\\w-]{0,63}");

  @Parameters(paramLabel = "NAME", description = "What bench files call this agent.")
  String name = "";

  @Option(
      names = "--connection",
      required = true,
      paramLabel = "FILE",
      description = "The agent's credentials file, from the controller.")
  Path connection = Path.of("");

  @Override
  public void run(Places places, Terminal terminal) throws IOException, InterruptedException {
    if (!NAME.matcher(name).matches()) {
      throw new BadInputException(
          "'" + name + "' cannot name an agent; use up to 64 letters, digits, '-' and '_'");
    }
    // Inside Felix, a wrong file would only leave an agent that never connects.
    Credentials.readForAgent(connection, name);
    // A home of its own lets it share a machine with the controller and with other agents.
    Path home = places.home().resolve("agents").resolve(name);
    try (HomeLock lock = new HomeLock(home)) {
      if (!lock.tryTake(HomeLock.Claim.OWNER)) {
        throw new IllegalStateException("the agent '" + name + "' is already running here");
      }
      Role role = new Role.Agent(name, connection.toAbsolutePath());
      HostLog.echo(terminal::say);
      try (Host host = Host.start(places.installation(), home, role, terminal::say)) {
        terminal.result(
            Map.of("agent", name, "home", home.toString(), "pid", ProcessHandle.current().pid()),
            () -> "The agent '" + name + "' is running. End it with Ctrl-C.");
        host.awaitStop();
      }
    }
  }
}
