package org.lightloop.broker;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import java.util.Set;
import org.lightloop.api.BadInputException;
import org.lightloop.mqtt.bus.MqttBus;
import org.lightloop.mqtt.protocol.Credentials;
import org.lightloop.mqtt.protocol.Endpoint;
import org.lightloop.mqtt.protocol.SecretFiles;
import org.lightloop.mqtt.protocol.Secrets;
import org.lightloop.mqtt.protocol.SigningKey;

/** Somebody else's broker. Its rules are unknown, so every command must be signed. */
record OutsideBroker(Credentials admin, Optional<SigningKey> signingKey) implements Broker {
  private static final String URL_FORM = "broker.url must be mqtt://HOST:PORT or mqtts://HOST:PORT";

  /** Connects once, so that a wrong address or password is told at the start. */
  static OutsideBroker reach(ControllerSettings.Outside settings) {
    Credentials admin = credentials(settings);
    try (MqttBus trial = new MqttBus(() -> Optional.of(admin), Optional.empty())) {
      trial
          .awaitFirstAttempt()
          .ifPresent(
              failure -> {
                throw new BadInputException(failure + " (set in controller.yaml)");
              });
    }
    return new OutsideBroker(admin, Optional.of(new SigningKey(Secrets.generate())));
  }

  static Credentials credentials(ControllerSettings.Outside settings) {
    URI url = parse(settings.url().orElse(""));
    boolean tls = Set.of("mqtts", "ssl").contains(url.getScheme());
    String host = url.getHost().replaceAll("[\\[\\]]", "");
    if (!Endpoint.isLoopback(host) && (!tls || settings.passwordFile().isEmpty())) {
      throw new BadInputException(
          "the broker "
              + host
              + " is not on loopback, so it needs TLS and credentials: use mqtts:// with"
              + " broker.username and broker.password_file");
    }
    if (settings.username().isPresent() != settings.passwordFile().isPresent()) {
      throw new BadInputException("set both broker.username and broker.password_file, or neither");
    }
    if (settings.ca().isPresent() && !tls) {
      throw new BadInputException("broker.ca is set, so broker.url must start with mqtts://");
    }
    int usualPort = tls ? 8883 : 1883;
    return new Credentials(
        new Endpoint(
            host,
            url.getPort() < 0 ? usualPort : url.getPort(),
            tls,
            settings.ca().map(file -> ControllerSettings.certificatesOf(file, "broker.ca"))),
        settings.username().orElse(""),
        settings
            .passwordFile()
            .flatMap(file -> SecretFiles.textOf(file, "broker.password_file").lines().findFirst())
            .orElse(""));
  }

  /** No message repeats the URL, which may hold a password. */
  private static URI parse(String text) {
    if (text.contains("@")) {
      throw new BadInputException(
          "broker.url must hold no credentials: use broker.username and broker.password_file");
    }
    try {
      URI url = new URI(text);
      if (url.getHost() == null
          || !Set.of("mqtt", "mqtts", "tcp", "ssl").contains(String.valueOf(url.getScheme()))) {
        throw new BadInputException(URL_FORM);
      }
      return url;
    } catch (URISyntaxException e) {
      throw new BadInputException(URL_FORM);
    }
  }

  @Override
  public Endpoint endpoint() {
    return admin.endpoint();
  }

  @Override
  public void close() {}
}
