package org.lightloop.console;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.lightloop.console.live.ControllerLink;
import org.lightloop.console.live.Mirror;
import org.lightloop.console.live.Monitoring;
import org.lightloop.console.web.Gate;
import org.lightloop.console.web.Routes;
import org.lightloop.console.web.Tokens;
import org.lightloop.console.web.Uploads;
import org.lightloop.console.web.WebServer;
import org.lightloop.mqtt.protocol.Ports;
import org.lightloop.mqtt.protocol.ServerIdentity;

/**
 * A console that is open: its link to the controller, and the server that shows what that hears.
 */
final class Console implements AutoCloseable {
  private final String url;
  private final ControllerLink link;
  private final WebServer server;

  Console(Path home, ConsoleSettings settings) throws IOException {
    Path folder = home.resolve("console");
    String host = settings.host();
    Optional<ServerIdentity> identity =
        ServerIdentity.of("console", host, settings.certificate(), settings.key());
    String name = ServerIdentity.publicName("console", host, settings.name());
    String scheme = identity.isPresent() ? "https" : "http";
    int port =
        settings
            .port()
            .map(wanted -> Ports.require(host, wanted))
            .orElseGet(
                () -> new Ports(folder.resolve("ports.json"), "the console").kept(scheme, host));
    url = scheme + "://" + (name.contains(":") ? "[" + name + "]" : name) + ":" + port + "/";
    Gate gate = new Gate(scheme, name, Tokens.renew(folder.resolve("tokens.json")));
    Mirror mirror = new Mirror();
    link = new ControllerLink(home, mirror);
    Uploads uploads = new Uploads(folder.resolve("uploads"), settings.uploadMegabytes(), link);
    server =
        new WebServer(
            host,
            port,
            identity,
            new Routes(gate, link, new Monitoring(home, mirror, link::isOnline), uploads));
    link.start();
  }

  String url() {
    return url;
  }

  /** The link goes first, since that ends the requests that wait on it. */
  @Override
  public void close() {
    link.close();
    server.close();
  }
}
