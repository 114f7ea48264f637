package org.lightloop.mqtt.protocol;

import java.net.InetAddress;
import java.util.Optional;
import org.lightloop.api.BadInputException;

/**
 * Where a broker listens.
 *
 * @param ca PEM certificates to trust in place of the system's
 */
public record Endpoint(String host, int port, boolean tls, Optional<String> ca) {
  /** Refuses an endpoint that would carry a password over a network in the clear. */
  public Endpoint {
    if (port < 1 || port > 65535) {
      throw new BadInputException("a port is from 1 to 65535, not " + port);
    }
    if (!tls && !isLoopback(host)) {
      throw new BadInputException(host + " is not a loopback address, so it needs TLS");
    }
  }

  public static Endpoint loopback(int port) {
    return new Endpoint("127.0.0.1", port, false, Optional.empty());
  }

  /** Judged by the text alone, since what a name resolves to can change. */
  public static boolean isLoopback(String host) {
    try {
      return host.equalsIgnoreCase("localhost") || InetAddress.ofLiteral(host).isLoopbackAddress();
    } catch (IllegalArgumentException notAnAddress) {
      return false;
    }
  }

  @Override
  public String toString() {
    return (tls ? "mqtts://" : "mqtt://")
        + (host.contains(":") ? "[" + host + "]" : host)
        + ":"
        + port;
  }
}
