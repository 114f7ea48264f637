package org.lightloop.broker;

import java.nio.file.Path;
import java.util.Optional;
import org.lightloop.api.settings.Setting;
import org.lightloop.mqtt.protocol.Pem;
import org.lightloop.mqtt.protocol.SecretFiles;

/** The keys of {@code controller.yaml}. */
public record ControllerSettings(
    @Setting(doc = "The version of this file's format.", byDefault = "1", min = 1, max = 1)
        int version,
    @Setting(doc = "Where the embedded broker listens.") Listen listen,
    @Setting(doc = "An outside broker, in place of the embedded one.") Outside broker) {

  /** The embedded broker. */
  public record Listen(
      @Setting(doc = "The address to listen on.", byDefault = "127.0.0.1") String host,
      @Setting(doc = "The port; by default a free one, which is kept.", min = 1, max = 65535)
          Optional<Integer> port,
      @Setting(doc = "The name that others reach this machine by.") Optional<String> name,
      @Setting(doc = "A PEM certificate, followed by its chain.") Optional<Path> certificate,
      @Setting(doc = "The certificate's PEM private key.") Optional<Path> key,
      @Setting(doc = "The PEM certificate that clients should trust.") Optional<Path> ca) {}

  /** An outside broker. */
  public record Outside(
      @Setting(doc = "mqtt://HOST:PORT or mqtts://HOST:PORT.") Optional<String> url,
      @Setting(doc = "The controller's user name there.") Optional<String> username,
      @Setting(doc = "A file that holds its password.") Optional<Path> passwordFile,
      @Setting(doc = "The PEM certificate to trust.") Optional<Path> ca) {}

  /** Only the certificates, since the file may also hold a private key. */
  static String certificatesOf(Path file, String key) {
    return Pem.write(Pem.certificates(SecretFiles.textOf(file, key), key + ": " + file));
  }
}
