package org.lightloop.bench.replay;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.lightloop.api.device.Measurement;
import org.lightloop.bench.wire.Stored;

/**
 * One call to a device and its answer.
 *
 * @param request the role and the method, then a digest of the arguments after a space
 */
record Call(String request, byte[] answer) {
  private static final int DIGEST_BYTES = 12;

  /** The same for every attempt at a measurement. */
  static String request(String role, Method method, Object[] arguments) {
    MessageDigest digest = sha256();
    for (Object argument : arguments) {
      if (!(argument instanceof Measurement)) {
        digest.update(Stored.bytesOf(argument));
      }
    }
    return role
        + "."
        + method.getName()
        + " "
        + HexFormat.of().formatHex(digest.digest(), 0, DIGEST_BYTES);
  }

  /** The question whether the bench has this role. */
  static String presence(String role) {
    return role + ".present ?";
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  void write(DataOutputStream out) throws IOException {
    out.writeUTF(request);
    out.writeInt(answer.length);
    out.write(answer);
  }

  static Call read(DataInputStream in) throws IOException {
    return new Call(in.readUTF(), in.readNBytes(Math.max(0, in.readInt())));
  }
}
