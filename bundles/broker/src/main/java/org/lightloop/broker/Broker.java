package org.lightloop.broker;

import java.nio.file.Path;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.mqtt.protocol.Credentials;
import org.lightloop.mqtt.protocol.Endpoint;
import org.lightloop.mqtt.protocol.SigningKey;

/** The broker that a controller uses. */
sealed interface Broker extends AutoCloseable permits EmbeddedBroker, OutsideBroker {
  /**
   * Starts the embedded broker or reaches the outside one.
   *
   * @throws BadInputException if the settings are wrong or unsafe
   */
  static Broker open(Path home, SettingTree tree) {
    // The console reads its own section.
    ControllerSettings settings = tree.without("console").bind(ControllerSettings.class);
    if (tree.section("broker").values().isEmpty()) {
      return new EmbeddedBroker(home.resolve("broker"), settings.listen());
    }
    if (!tree.section("listen").values().isEmpty()) {
      throw new BadInputException(
          "controller.yaml sets both 'listen', for the embedded broker, and 'broker'; keep one");
    }
    return OutsideBroker.reach(settings.broker());
  }

  /** For the controller and the command line. */
  Credentials admin();

  Optional<SigningKey> signingKey();

  /** Where agents and viewers connect. */
  Endpoint endpoint();

  @Override
  void close();
}
