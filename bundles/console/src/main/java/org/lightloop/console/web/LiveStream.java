package org.lightloop.console.web;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.http.HttpStatus;
import org.lightloop.console.live.ControllerLink;
import org.lightloop.console.live.Feed;
import org.slf4j.LoggerFactory;

/** Writes a browser's feed as JSON lines, at the pace at which the browser reads them. */
record LiveStream(ControllerLink link, int uploadMegabytes) {
  private static final Duration HEARTBEAT = Duration.ofSeconds(2);
  private static final Duration GATHERING = Duration.ofMillis(100);

  /** Returns when the browser has left, or has stopped reading for the server's idle time. */
  void serve(Exchange exchange) throws InterruptedException {
    Feed feed =
        link.join()
            .orElseThrow(
                () ->
                    new Refusal(
                        HttpStatus.SERVICE_UNAVAILABLE_503,
                        "too many browsers are watching this controller"));
    try (feed;
        OutputStream out = new BufferedOutputStream(exchange.open("application/x-ndjson"))) {
      for (Duration patience = Duration.ofMillis(1); feed.isOpen(); patience = HEARTBEAT) {
        for (byte[] line : feed.take(patience)) {
          out.write(line);
        }
        out.write(
            Feed.line(
                "link",
                Optional.of(
                    Map.of("online", link.isOnline(), "upload_megabytes", uploadMegabytes))));
        out.flush();
        Thread.sleep(GATHERING);
      }
    } catch (IOException left) {
      LoggerFactory.getLogger(LiveStream.class).debug("A browser left: {}", left.toString());
    }
  }
}
