package org.lightloop.launcher.cli;

import java.util.Map;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.mqtt.protocol.PrivateJsonFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Reads the console's tokens from the home, so that they travel in no reply. */
@Command(name = "console", description = "Print the web console's address, with its token.")
final class ConsoleCommand extends ControllerCommand {
  @Option(
      names = "--metrics-token",
      description = "Print the lasting token for Prometheus instead.")
  boolean forMetrics;

  ConsoleCommand() {
    super(Access.RUNNING_ONLY);
  }

  /**
   * The address without a token; empty if this controller has no console.
   *
   * @throws BadInputException if the console could not start
   */
  static Optional<String> address(Session session) {
    if (!(((Map<?, ?>) session.call("status", Map.of())).get("console")
        instanceof Map<?, ?> console)) {
      return Optional.empty();
    } else if (console.get("error") instanceof String reason) {
      throw new BadInputException(reason);
    }
    return Optional.of(String.valueOf(console.get("url")));
  }

  @Override
  void run(Session session) {
    String address =
        address(session)
            .orElseThrow(
                () ->
                    new IllegalStateException(
                        "this controller has no console; that needs 'lightloop serve' and the"
                            + " feature 'console'"));
    PrivateJsonFile file = new PrivateJsonFile(session.home().resolve("console/tokens.json"));
    Object token = file.read().orElse(Map.of()).get(forMetrics ? "metrics" : "console");
    if (token == null) {
      throw new IllegalStateException(
          file.path()
              + " is gone; 'lightloop bundle update org.lightloop.console' makes new tokens");
    }
    String url = address + (forMetrics ? "metrics" : "#token=" + token);
    session
        .terminal()
        .result(Map.of("url", url, "token", token), () -> forMetrics ? token.toString() : url);
  }
}
