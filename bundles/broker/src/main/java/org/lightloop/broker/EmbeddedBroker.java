package org.lightloop.broker;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Bus;
import org.lightloop.mqtt.bus.MqttBus;
import org.lightloop.mqtt.protocol.Credentials;
import org.lightloop.mqtt.protocol.Endpoint;
import org.lightloop.mqtt.protocol.Ports;
import org.lightloop.mqtt.protocol.PrivateJsonFile;
import org.lightloop.mqtt.protocol.Secrets;
import org.lightloop.mqtt.protocol.ServerIdentity;
import org.lightloop.mqtt.protocol.SigningKey;
import org.lightloop.mqtt.protocol.Topics;

/**
 * A broker in the controller's process. It always has a plain port on loopback; with a certificate
 * it has a TLS port too, which alone may face a network.
 */
final class EmbeddedBroker implements Broker {
  private static final String LOOPBACK = "127.0.0.1";

  private final Accounts accounts;
  private final Artemis artemis;
  private final Credentials admin;
  private final Endpoint endpoint;

  EmbeddedBroker(Path folder, ControllerSettings.Listen listen) {
    Optional<ServerIdentity> identity =
        ServerIdentity.of("listen", listen.host(), listen.certificate(), listen.key());
    if (identity.isEmpty() && listen.ca().isPresent()) {
      throw new BadInputException("TLS needs both listen.certificate and listen.key");
    }
    String name = ServerIdentity.publicName("listen", listen.host(), listen.name());
    Optional<String> ca =
        listen
            .ca()
            .map(file -> ControllerSettings.certificatesOf(file, "listen.ca"))
            .or(() -> identity.map(ServerIdentity::anchor));
    Ports ports = new Ports(folder.resolve("ports.json"), "the broker");
    String host = listen.host();
    int port =
        listen
            .port()
            .map(wanted -> Ports.require(host, wanted))
            .orElseGet(() -> ports.kept(identity.isPresent() ? "tls" : "plain", host));
    endpoint = new Endpoint(name, port, identity.isPresent(), ca);
    String password = Secrets.generate();
    accounts = new Accounts(folder.resolve("accounts.json"), password);
    artemis = new Artemis(folder, new Gatekeeper(accounts));
    try {
      artemis.listen(host, port, identity);
      Endpoint local = endpoint;
      if (identity.isPresent()) {
        local = Endpoint.loopback(ports.kept("plain", LOOPBACK));
        artemis.listen(LOOPBACK, local.port(), Optional.empty());
      }
      admin = new Credentials(local, Accounts.ADMIN, password);
    } catch (RuntimeException e) {
      artemis.close();
      throw e;
    }
  }

  /** Writes new credentials to a file that does not exist yet. */
  void add(Role role, String name, Path file) {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new BadInputException(file + " exists already; choose another file or remove it");
    }
    accounts.add(
        name,
        role,
        password -> {
          Map<String, Object> json = new Credentials(endpoint, name, password).toJson();
          json.put("role", role.word());
          json.put("name", name);
          new PrivateJsonFile(file).write(json);
        });
  }

  Collection<Account> issued() {
    return accounts.issued();
  }

  /** Also ends the connections that the user has open. */
  void revoke(String name) {
    Account revoked = accounts.revoke(name);
    artemis.disconnect(name);
    if (revoked.role() == Role.AGENT) {
      // The broker no longer lets the agent's own will through.
      try (MqttBus bus = new MqttBus(() -> Optional.of(admin), Optional.empty())) {
        bus.awaitFirstAttempt();
        bus.publishJson(Topics.agentState(name), Map.of("online", false), Bus.Delivery.RETAINED);
      }
    }
  }

  @Override
  public Credentials admin() {
    return admin;
  }

  /** None: the broker itself keeps everyone else from the command topics. */
  @Override
  public Optional<SigningKey> signingKey() {
    return Optional.empty();
  }

  @Override
  public Endpoint endpoint() {
    return endpoint;
  }

  @Override
  public void close() {
    artemis.close();
  }
}
