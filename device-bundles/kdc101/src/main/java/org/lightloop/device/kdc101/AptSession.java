package org.lightloop.device.kdc101;

import java.time.Duration;
import java.util.Optional;
import org.lightloop.api.device.DeviceException;
import org.lightloop.device.kdc101.Reply.Kind;
import org.lightloop.link.Deadline;
import org.lightloop.link.Link;

/** Questions and answers with one controller. After any failure it finds its place again. */
final class AptSession implements AutoCloseable {
  private static final Duration PURGE_PAUSE = Duration.ofMillis(50);

  private final Link link;
  private final Duration timeout;
  private final ReplyParser parser = new ReplyParser();
  private final byte[] chunk = new byte[512];
  private final Thread keepAlive;
  private boolean inStep;

  AptSession(Link link, StageSettings settings) {
    this.link = link;
    timeout = settings.timeout();
    keepAlive =
        Thread.ofPlatform()
            .name("kdc101-keep-alive")
            .daemon()
            .start(() -> keepAlive(settings.keepAlive()));
  }

  /** Ends any stream that an earlier program left on, and skips to the answer to a new question. */
  Reply synchronise() {
    inStep = false;
    Deadline.after(PURGE_PAUSE).await();
    Deadline limit = Deadline.after(timeout);
    while (link.hasInput() && !limit.hasPassed()) {
      link.read(chunk, limit);
    }
    Deadline.after(PURGE_PAUSE).await();
    parser.seekInfo();
    link.write(Request.UPDATES_OFF);
    return exchange(Request.INFO, Kind.INFO);
  }

  /** Sends a message that has no answer. */
  void send(byte[] request) {
    link.write(request);
  }

  Reply ask(byte[] request, Kind answer) {
    if (!inStep) {
      synchronise();
    }
    inStep = false;
    // What has come already is no answer to this request.
    Deadline limit = Deadline.after(timeout);
    for (boolean more = true; more && !limit.hasPassed(); ) {
      more = held().isPresent();
      if (!more && link.hasInput()) {
        parser.add(chunk, link.read(chunk, limit));
        more = true;
      }
    }
    return exchange(request, answer);
  }

  /** Waits for the controller to say anything, such as that a move has ended. */
  void listen(Duration atMost) {
    boolean before = inStep;
    inStep = false;
    next(Deadline.after(atMost));
    inStep = before;
  }

  @Override
  public void close() {
    keepAlive.interrupt();
    link.close();
  }

  private Reply exchange(byte[] request, Kind answer) {
    link.write(request);
    Deadline deadline = Deadline.after(timeout);
    do {
      Optional<Reply> reply = next(deadline).filter(any -> any.kind() == answer);
      if (reply.isPresent()) {
        inStep = true;
        return reply.get();
      }
    } while (!deadline.hasPassed());
    throw new DeviceException("the controller did not answer within " + timeout.toMillis() + " ms");
  }

  private Optional<Reply> next(Deadline deadline) {
    Optional<Reply> reply = held();
    while (reply.isEmpty() && !deadline.hasPassed()) {
      parser.add(chunk, link.read(chunk, deadline));
      reply = held();
    }
    return reply;
  }

  private Optional<Reply> held() {
    Optional<Reply> reply = parser.next();
    if (reply.isPresent() && reply.get().kind() == Kind.FAULT) {
      throw new DeviceException("the controller reports a fault");
    } else if (reply.isPresent() && reply.get().kind() == Kind.EXPLAINED_FAULT) {
      throw new DeviceException("the controller reports: " + reply.get().text(4, 64));
    }
    return reply;
  }

  private void keepAlive(Duration interval) {
    while (!Thread.currentThread().isInterrupted()) {
      try {
        Deadline.after(interval).await();
        link.write(Request.KEEP_ALIVE);
      } catch (DeviceException closedOrLost) {
        // The next call finds a lost port and reports it.
        continue;
      }
    }
  }
}
