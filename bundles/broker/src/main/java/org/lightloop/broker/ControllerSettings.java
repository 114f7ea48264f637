package org.lightloop.broker;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.Setting;
import org.lightloop.mqtt.protocol.Pem;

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

  /** The text of a file that a setting names, without a byte order mark. */
  static String textOf(Path file, String key) {
    try (InputStream in = Files.newInputStream(file)) {
      String text = new String(in.readNBytes(1 << 20), StandardCharsets.UTF_8);
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (NoSuchFileException e) {
      throw new BadInputException(key + ": there is no file " + file, e);
    } catch (IOException e) {
      throw new BadInputException(key + ": cannot read " + file + ": " + e, e);
    }
  }

  /** Only the certificates, since the file may also hold a private key. */
  static String certificatesOf(Path file, String key) {
    return Pem.write(Pem.certificates(textOf(file, key), key + ": " + file));
  }
}
