package org.lightloop.console.web;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpStatus;
import org.lightloop.mqtt.protocol.Endpoint;
import org.lightloop.mqtt.protocol.Secrets;

/**
 * Decides who is answered. The token travels in a header and never in a cookie, which a browser
 * would also send to every other port of this machine.
 *
 * @param name what the console is called besides loopback
 */
public record Gate(String scheme, String name, Tokens tokens) {
  private static final Pattern AUTHORITY =
      Pattern.compile("(?:\\[([\\p{XDigit}:]+)]|([\\w.-]+))(?::\\d{1,5})?");
  private static final Pattern BEARER = Pattern.compile("(?i:bearer) +(\\S+)");

  /**
   * Refuses a request that names another host, as one through a rebound domain does, or that comes
   * from another site's page. Any port may be named, so that a tunnel can have its own.
   */
  void requireOwnSite(String host, Optional<String> origin) {
    Matcher authority = AUTHORITY.matcher(host);
    String called =
        authority.matches()
            ? Objects.requireNonNullElse(authority.group(1), authority.group(2))
            : "";
    if (!Endpoint.isLoopback(called) && !called.equalsIgnoreCase(name)) {
      throw new Refusal(
          HttpStatus.FORBIDDEN_403,
          "the console does not answer to this host name; console.name in controller.yaml adds"
              + " one");
    }
    if (origin.isPresent() && !origin.get().equalsIgnoreCase(scheme + "://" + host)) {
      throw new Refusal(HttpStatus.FORBIDDEN_403, "the console answers only its own pages");
    }
  }

  void requireConsoleToken(Optional<String> authorization) {
    require(authorization, List.of(tokens.console()));
  }

  void requireEitherToken(Optional<String> authorization) {
    require(authorization, List.of(tokens.console(), tokens.metrics()));
  }

  private static void require(Optional<String> authorization, List<String> accepted) {
    Matcher bearer = BEARER.matcher(authorization.orElse(""));
    if (!bearer.matches()
        || accepted.stream().noneMatch(token -> Secrets.same(token, bearer.group(1)))) {
      throw new Refusal(
          HttpStatus.UNAUTHORIZED_401, "this needs a token, which 'lightloop console' prints");
    }
  }
}
