package org.lightloop.console.web;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.jetty.http.HttpStatus;
import org.lightloop.api.control.Request;
import org.lightloop.console.live.ControllerLink;
import org.lightloop.mqtt.protocol.Secrets;

/**
 * Serves runs' reports. A frame cannot send the token, so the page first trades it for a ticket
 * that opens one report once. No request names a file.
 */
final class Reports {
  static final String PATH = "/report/";

  private static final int MOST_TICKETS = 64;

  /** A run folder may come from anybody, so its report gets no scripts and no origin. */
  private static final String POLICY =
      "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none';"
          + " form-action 'none'; frame-ancestors 'self'";

  private final ControllerLink link;
  private final LinkedHashMap<String, Path> tickets = new LinkedHashMap<>();

  Reports(ControllerLink link) {
    this.link = link;
  }

  /** The path under which the report of the run {@code id} can be had. */
  String issueTicket(Map<String, Object> request) {
    Object detail = link.call("run/detail", Map.of("id", new Request(request).text("id")));
    if (!(((Map<?, ?>) detail).get("report") instanceof String report)) {
      throw new Refusal(HttpStatus.NOT_FOUND_404, "only a completed run has a report");
    }
    requirePlainFile(Path.of(report));
    String ticket = PATH + Secrets.generate();
    synchronized (tickets) {
      tickets.put(ticket, Path.of(report));
      if (tickets.size() > MOST_TICKETS) {
        tickets.pollFirstEntry();
      }
    }
    return ticket;
  }

  void serve(String ticket, Exchange exchange) throws IOException {
    Path report;
    synchronized (tickets) {
      report = tickets.remove(ticket);
    }
    if (report == null) {
      throw new Refusal(HttpStatus.NOT_FOUND_404, "open the report from its run's page again");
    }
    requirePlainFile(report);
    exchange.response().getHeaders().put("Content-Security-Policy", POLICY);
    try (InputStream page = Files.newInputStream(report, LinkOption.NOFOLLOW_LINKS);
        OutputStream out = exchange.open("text/html; charset=utf-8")) {
      page.transferTo(out);
    }
  }

  private static void requirePlainFile(Path report) {
    if (!Files.isRegularFile(report, LinkOption.NOFOLLOW_LINKS)) {
      throw new Refusal(HttpStatus.NOT_FOUND_404, report + " is missing, or is a link");
    }
  }
}
