package org.lightloop.console.web;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GateTest {
  private final Gate gate = new Gate("https", "lab-pc.example.org", new Tokens("secret", "reader"));

  @ParameterizedTest
  @ValueSource(strings = {"127.0.0.1:8000", "localhost", "[::1]:9", "LAB-PC.example.org:8443"})
  void answersToItsOwnNamesFromItsOwnPages(String host) {
    gate.requireOwnSite(host, Optional.empty());
    gate.requireOwnSite(host, Optional.of("https://" + host));
    for (String origin :
        List.of("null", "http://" + host, "https://" + host + "1", "https://other.example")) {
      assertRefused(403, () -> gate.requireOwnSite(host, Optional.of(origin)));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "other.example",
        "127.0.0.1.other.example:80",
        "localhost.other.example",
        "x@localhost",
        "0.0.0.0",
        "localhost:80/"
      })
  void answersToNoOtherName(String host) {
    assertRefused(403, () -> gate.requireOwnSite(host, Optional.of("https://" + host)));
  }

  @Test
  void theMetricsTokenOpensNothingElse() {
    gate.requireConsoleToken(Optional.of("bearer secret"));
    gate.requireEitherToken(Optional.of("Bearer reader"));
    for (String header :
        List.of("Bearer reader", "Bearer ", "Bearer secre", "secret", "Basic secret")) {
      assertRefused(401, () -> gate.requireConsoleToken(Optional.of(header)));
    }
    assertRefused(401, () -> gate.requireEitherToken(Optional.empty()));
  }

  @Test
  void onlyTheMetricsTokenOutlivesItsServer(@TempDir Path folder) {
    Path file = folder.resolve("tokens.json");
    Tokens first = Tokens.renew(file);
    Tokens next = Tokens.renew(file);
    assertNotEquals(first.console(), next.console());
    assertEquals(first.metrics(), next.metrics());
  }

  private static void assertRefused(int status, Runnable check) {
    assertEquals(status, assertThrows(Refusal.class, check::run).status());
  }
}
