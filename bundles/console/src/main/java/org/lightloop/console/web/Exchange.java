package org.lightloop.console.web;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.lightloop.mqtt.protocol.Json;

/** One request and its response, with blocking reads and writes. */
record Exchange(Request request, Response response) {
  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'; trusted-types 'none'";

  /** Sets the headers that every response has. */
  Exchange {
    response
        .getHeaders()
        .put("Content-Security-Policy", POLICY)
        .put("X-Content-Type-Options", "nosniff")
        .put("Referrer-Policy", "same-origin")
        .put("Cross-Origin-Resource-Policy", "same-origin")
        .put("Cross-Origin-Opener-Policy", "same-origin")
        .put(HttpHeader.CACHE_CONTROL, "no-store");
  }

  Optional<String> header(HttpHeader name) {
    return Optional.ofNullable(request.getHeaders().get(name));
  }

  /** Copies the body, and gives up as soon as it is known to be too large. */
  void copyBody(OutputStream to, int megabytes) throws IOException {
    long room = (long) megabytes << 20;
    Refusal tooLarge =
        new Refusal(
            HttpStatus.PAYLOAD_TOO_LARGE_413,
            "this is larger than the limit of " + megabytes + " MB");
    if (request.getLength() > room) {
      throw tooLarge;
    }
    InputStream body = Content.Source.asInputStream(request);
    byte[] piece = new byte[1 << 16];
    for (int count; (count = body.read(piece)) >= 0; ) {
      room -= count;
      if (room < 0) {
        throw tooLarge;
      }
      to.write(piece, 0, count);
    }
  }

  Map<String, Object> readJson() throws IOException {
    var body = new ByteArrayOutputStream();
    copyBody(body, 1);
    return body.size() == 0 ? Map.of() : Json.readObject(body.toByteArray(), "the request");
  }

  /** Begins a response whose body the caller writes. */
  OutputStream open(String type) {
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, type);
    return Content.Sink.asOutputStream(response);
  }

  void send(int status, String type, byte[] body) throws IOException {
    response.setStatus(status);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, type);
    Content.Sink.write(response, true, ByteBuffer.wrap(body));
  }

  void sendJson(int status, Object value) throws IOException {
    send(status, "application/json", Json.write(value));
  }

  void sendResult(Object result) throws IOException {
    sendJson(HttpStatus.OK_200, Map.of("ok", true, "result", result));
  }

  void sendFailure(int status, String sentence) throws IOException {
    if (status == HttpStatus.UNAUTHORIZED_401) {
      response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, "Bearer");
    }
    sendJson(status, Map.of("ok", false, "error", sentence));
  }
}
