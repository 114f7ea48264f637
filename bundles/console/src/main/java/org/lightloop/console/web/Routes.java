package org.lightloop.console.web;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.lightloop.api.BadInputException;
import org.lightloop.console.live.ControllerLink;
import org.lightloop.console.live.Monitoring;
import org.lightloop.mqtt.client.CommandFailedException;

/** Sends each request through the gate, and then to whatever answers its path. */
public final class Routes {
  private static final String COMMAND = "/api/command/";

  /** What the pages use. Every other command stays with MQTT. */
  private static final Set<String> COMMANDS =
      Set.of(
          "run/list",
          "run/detail",
          "run/pause",
          "run/resume",
          "run/cancel",
          "device/list",
          "plugin/list",
          "feature/list",
          "bundle/list",
          "bundle/install",
          "bundle/update",
          "bundle/remove");

  private final Gate gate;
  private final ControllerLink link;
  private final Monitoring monitoring;
  private final Uploads uploads;
  private final Reports reports;

  public Routes(Gate gate, ControllerLink link, Monitoring monitoring, Uploads uploads) {
    this.gate = gate;
    this.link = link;
    this.monitoring = monitoring;
    this.uploads = uploads;
    reports = new Reports(link);
  }

  /** Blocks until the response has been sent. */
  void handle(Request request, Response response, Callback callback) {
    Exchange exchange = new Exchange(request, response);
    try {
      try {
        route(exchange);
      } catch (Refusal e) {
        exchange.sendFailure(e.status(), String.valueOf(e.getMessage()));
      } catch (BadInputException e) {
        exchange.sendFailure(HttpStatus.BAD_REQUEST_400, String.valueOf(e.getMessage()));
      } catch (CommandFailedException e) {
        exchange.sendFailure(HttpStatus.INTERNAL_SERVER_ERROR_500, String.valueOf(e.getMessage()));
      }
      callback.succeeded();
    } catch (IOException | InterruptedException e) {
      callback.failed(e);
    }
  }

  private void route(Exchange exchange) throws IOException, InterruptedException {
    gate.requireOwnSite(
        exchange.header(HttpHeader.HOST).orElse(""), exchange.header(HttpHeader.ORIGIN));
    String path = Request.getPathInContext(exchange.request());
    if (path.startsWith("/api/")) {
      gate.requireConsoleToken(exchange.header(HttpHeader.AUTHORIZATION));
      requireMethod(exchange, "POST");
      serveApi(path, exchange);
    } else {
      requireMethod(exchange, "GET", "HEAD");
      servePage(path, exchange);
    }
  }

  private void serveApi(String path, Exchange exchange) throws IOException, InterruptedException {
    if (path.equals("/api/stream")) {
      new LiveStream(link, uploads.megabytes()).serve(exchange);
    } else if (path.equals("/api/upload")) {
      exchange.sendResult(uploads.install(exchange));
    } else if (path.equals("/api/report")) {
      exchange.sendResult(reports.issueTicket(exchange.readJson()));
    } else if (path.startsWith(COMMAND) && COMMANDS.contains(path.substring(COMMAND.length()))) {
      exchange.sendResult(link.call(path.substring(COMMAND.length()), exchange.readJson()));
    } else {
      throw new Refusal(HttpStatus.NOT_FOUND_404, "the console has no such request");
    }
  }

  private void servePage(String path, Exchange exchange) throws IOException {
    if (path.equals("/health")) {
      Monitoring.Health health = monitoring.health();
      exchange.sendJson(
          health == Monitoring.Health.UNAVAILABLE
              ? HttpStatus.SERVICE_UNAVAILABLE_503
              : HttpStatus.OK_200,
          Map.of("status", health.name().toLowerCase(Locale.ROOT)));
    } else if (path.equals("/metrics")) {
      gate.requireEitherToken(exchange.header(HttpHeader.AUTHORIZATION));
      exchange.send(
          HttpStatus.OK_200,
          "text/plain; version=0.0.4; charset=utf-8",
          monitoring.metrics().getBytes(StandardCharsets.UTF_8));
    } else if (path.startsWith(Reports.PATH)) {
      reports.serve(path, exchange);
    } else {
      Assets.serve(path, exchange);
    }
  }

  private static void requireMethod(Exchange exchange, String... allowed) {
    if (!List.of(allowed).contains(exchange.request().getMethod())) {
      exchange.response().getHeaders().put(HttpHeader.ALLOW, String.join(", ", allowed));
      throw new Refusal(HttpStatus.METHOD_NOT_ALLOWED_405, "this takes " + allowed[0]);
    }
  }
}
