package org.lightloop.mqtt.protocol;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.List;
import java.util.Optional;
import org.lightloop.api.BadInputException;

/** A server's TLS certificate and key, read from PEM files. */
public final class ServerIdentity {
  private final List<Certificate> chain;
  private final PrivateKey key;

  /**
   * The identity that the keys {@code certificate} and {@code key} of a section give, if any.
   *
   * @throws BadInputException if they give none, and {@code host} is not loopback
   */
  public static Optional<ServerIdentity> of(
      String section, String host, Optional<Path> certificate, Optional<Path> key) {
    String keys = "%s.certificate and %<s.key".formatted(section);
    if (certificate.isPresent() && key.isPresent()) {
      return Optional.of(new ServerIdentity(section, certificate.get(), key.get()));
    } else if (!Endpoint.isLoopback(host)) {
      throw new BadInputException(
          "%s.host %s is not loopback, so it needs TLS: set %s in controller.yaml"
              .formatted(section, host, keys));
    } else if (certificate.isPresent() || key.isPresent()) {
      throw new BadInputException("TLS needs both " + keys);
    }
    return Optional.empty();
  }

  /** What clients connect to: the key {@code name} of a section, or else its {@code host}. */
  public static String publicName(String section, String host, Optional<String> name) {
    if (name.isEmpty() && host.matches("[0.:]+")) {
      throw new BadInputException(
          "%s.host %s means every address, so set %1$s.name to the name in the certificate"
              .formatted(section, host));
    }
    return name.orElse(host);
  }

  private ServerIdentity(String section, Path certificateFile, Path keyFile) {
    String certificates = SecretFiles.textOf(certificateFile, section + ".certificate");
    chain = Pem.certificates(certificates, section + ".certificate: " + certificateFile);
    try {
      List<byte[]> keys = Pem.blocks(SecretFiles.textOf(keyFile, section + ".key"), "PRIVATE KEY");
      if (keys.isEmpty()) {
        throw new BadInputException(
            section
                + ".key: "
                + keyFile
                + " holds no unencrypted PKCS #8 key; `openssl pkey -in OLD -out NEW` converts"
                + " one");
      }
      key =
          KeyFactory.getInstance(chain.getFirst().getPublicKey().getAlgorithm())
              .generatePrivate(new PKCS8EncodedKeySpec(keys.getFirst()));
      requireKeyFitsCertificate();
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new BadInputException(
          section + ".key: " + keyFile + " is not the key of the certificate in " + certificateFile,
          e);
    }
  }

  private void requireKeyFitsCertificate() throws GeneralSecurityException {
    Signature signature =
        Signature.getInstance(
            switch (key.getAlgorithm()) {
              case "RSA" -> "SHA256withRSA";
              case "EC" -> "SHA256withECDSA";
              default -> key.getAlgorithm();
            });
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(chain.getFirst().getPublicKey());
    if (!signature.verify(signed)) {
      throw new GeneralSecurityException("the key does not fit");
    }
  }

  /** The top of the chain as PEM: the certificate itself, if it signs itself. */
  public String anchor() {
    return Pem.write(List.of(chain.getLast()));
  }

  /** The PKCS #12 store that Artemis and Jetty read. */
  public KeyStore store(String password) throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    store.setKeyEntry("server", key, password.toCharArray(), chain.toArray(Certificate[]::new));
    return store;
  }

  public void store(Path file, String password) throws IOException, GeneralSecurityException {
    try (OutputStream out = Files.newOutputStream(file)) {
      store(password).store(out, password.toCharArray());
    }
  }
}
