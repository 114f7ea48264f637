package org.lightloop.broker;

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
import org.lightloop.api.BadInputException;
import org.lightloop.mqtt.protocol.Pem;

/** The broker's TLS certificate and key, read from PEM files. */
final class ServerIdentity {
  private final List<Certificate> chain;
  private final PrivateKey key;

  ServerIdentity(Path certificateFile, Path keyFile) {
    String certificates = ControllerSettings.textOf(certificateFile, "listen.certificate");
    chain = Pem.certificates(certificates, "listen.certificate: " + certificateFile);
    try {
      List<byte[]> keys =
          Pem.blocks(ControllerSettings.textOf(keyFile, "listen.key"), "PRIVATE KEY");
      if (keys.isEmpty()) {
        throw new BadInputException(
            "listen.key: "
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
          "listen.key: " + keyFile + " is not the key of the certificate in " + certificateFile, e);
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
  String anchor() {
    return Pem.write(List.of(chain.getLast()));
  }

  /** Writes the PKCS #12 store that Artemis reads. */
  void store(Path file, String password) throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    store.setKeyEntry("broker", key, password.toCharArray(), chain.toArray(Certificate[]::new));
    try (OutputStream out = Files.newOutputStream(file)) {
      store.store(out, password.toCharArray());
    }
  }
}
