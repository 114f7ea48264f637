package org.lightloop.console.web;

import java.nio.file.Path;
import java.util.Map;
import org.lightloop.mqtt.protocol.PrivateJsonFile;
import org.lightloop.mqtt.protocol.Secrets;

/**
 * The console's two secrets.
 *
 * @param console may do everything. It ends with its server, because a browser that is left open
 *     would hand it to whichever program takes the port next
 * @param metrics may only read the metrics, and lasts, so that Prometheus can keep a copy
 */
public record Tokens(String console, String metrics) {
  /** Makes a new token for the console, and writes both to the file. */
  public static Tokens renew(Path path) {
    PrivateJsonFile file = new PrivateJsonFile(path);
    Tokens tokens =
        new Tokens(
            Secrets.generate(),
            file.read().orElse(Map.of()).get("metrics") instanceof String kept && !kept.isBlank()
                ? kept
                : Secrets.generate());
    file.write(Map.of("console", tokens.console, "metrics", tokens.metrics));
    return tokens;
  }

  @Override
  public String toString() {
    return "the console's tokens";
  }
}
