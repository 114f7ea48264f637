package org.lightloop.itests.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.lightloop.testkit.Eventually;

/** Requests written by hand, since an HTTP client would correct their paths and headers. */
public record RawHttp(URI server) {
  /** A whole response. */
  public record Reply(String text) {
    public int status() {
      return Integer.parseInt(text.split(" ", 3)[1]);
    }

    public String body() {
      return text.split("\r\n\r\n", 2)[1];
    }

    public JsonNode json() throws IOException {
      return Outcome.JSON.readTree(body());
    }
  }

  public Reply get(String path, String... headers) throws IOException {
    return read(send("GET " + path, "", headers));
  }

  public Reply post(String path, String body, String... headers) throws IOException {
    return read(send("POST " + path, body, headers));
  }

  /** Sends a request and reads nothing. The {@code headers} replace the usual ones. */
  public Socket send(String methodAndPath, String body, String... headers) throws IOException {
    Map<String, String> byName = new LinkedHashMap<>();
    Stream.concat(
            Stream.of(
                "Host: " + server.getAuthority(),
                "Connection: close",
                "Content-Length: " + body.length()),
            Stream.of(headers))
        .forEach(header -> byName.put(header.split(":")[0], header));
    if (byName.containsKey("Transfer-Encoding")) {
      byName.remove("Content-Length");
    }
    Socket socket = new Socket(server.getHost(), server.getPort());
    socket.setSoTimeout((int) Eventually.LIMIT.toMillis());
    String head = methodAndPath + " HTTP/1.1\r\n" + String.join("\r\n", byName.values());
    socket
        .getOutputStream()
        .write((head + "\r\n\r\n" + body).getBytes(StandardCharsets.ISO_8859_1));
    return socket;
  }

  private static Reply read(Socket socket) throws IOException {
    try (socket) {
      return new Reply(new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
    }
  }
}
