package org.lightloop.mqtt.protocol;

import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.lightloop.api.control.Message;

/**
 * Proves that a command comes from someone who can read the controller's home, where the broker
 * cannot be trusted to. The correlation data of a signed request is {@code ID.SIGNATURE}.
 */
public record SigningKey(String secret) {
  private static final String ALGORITHM = "HmacSHA256";

  /** The request, whose correlation data is its id, with the signature appended. */
  public Message sign(Message request) {
    String id = new String(request.correlation(), StandardCharsets.UTF_8);
    byte[] signed = (id + "." + signature(request, id)).getBytes(StandardCharsets.UTF_8);
    return new Message(request.topic(), request.payload(), request.responseTopic(), signed);
  }

  /** The request's id, if this key signed it. */
  public Optional<String> verify(Message request) {
    String correlation = new String(request.correlation(), StandardCharsets.UTF_8);
    int dot = correlation.lastIndexOf('.');
    String id = correlation.substring(0, Math.max(dot, 0));
    return Secrets.same(signature(request, id), correlation.substring(dot + 1))
        ? Optional.of(id)
        : Optional.empty();
  }

  private String signature(Message request, String id) {
    String head = request.topic() + "\n" + request.responseTopic().orElse("") + "\n" + id + "\n";
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(secret.getBytes(StandardCharsets.UTF_8), ALGORITHM));
      mac.update(head.getBytes(StandardCharsets.UTF_8));
      return HexFormat.of().formatHex(mac.doFinal(request.payload()));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public String toString() {
    return "a signing key";
  }
}
