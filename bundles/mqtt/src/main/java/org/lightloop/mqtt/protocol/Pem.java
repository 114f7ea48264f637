package org.lightloop.mqtt.protocol;

import java.io.ByteArrayInputStream;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import org.lightloop.api.BadInputException;

/** Reads the blocks of PEM text, whatever surrounds them and however its lines end. */
public final class Pem {
  private Pem() {}

  /** The content of every block with this label. */
  public static List<byte[]> blocks(String text, String label) {
    return Pattern.compile("-----BEGIN " + label + "-----([A-Za-z0-9+/=\\s]*)-----END")
        .matcher(text)
        .results()
        .map(block -> Base64.getMimeDecoder().decode(block.group(1)))
        .toList();
  }

  public static String write(List<Certificate> certificates) {
    StringBuilder text = new StringBuilder();
    Base64.Encoder encoder = Base64.getMimeEncoder(64, new byte[] {'\n'});
    try {
      for (Certificate certificate : certificates) {
        text.append("-----BEGIN CERTIFICATE-----\n")
            .append(encoder.encodeToString(certificate.getEncoded()))
            .append("\n-----END CERTIFICATE-----\n");
      }
    } catch (CertificateException e) {
      throw new IllegalArgumentException(e);
    }
    return text.toString();
  }

  /**
   * The certificates, in order.
   *
   * @throws BadInputException naming {@code what}, if there is none or one is damaged
   */
  public static List<Certificate> certificates(String text, String what) {
    List<Certificate> certificates = new ArrayList<>();
    try {
      CertificateFactory factory = CertificateFactory.getInstance("X.509");
      for (byte[] block : blocks(text, "CERTIFICATE")) {
        certificates.add(factory.generateCertificate(new ByteArrayInputStream(block)));
      }
    } catch (CertificateException | IllegalArgumentException e) {
      throw new BadInputException(what + " holds a damaged certificate: " + e.getMessage(), e);
    }
    if (certificates.isEmpty()) {
      throw new BadInputException(what + " holds no PEM certificate");
    }
    return certificates;
  }
}
