package org.lightloop.launcher.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Bus;
import org.lightloop.launcher.host.HomeLock;
import org.lightloop.launcher.host.HomeLock.Claim;
import org.lightloop.launcher.host.Host;
import org.lightloop.launcher.host.HostLog;
import org.lightloop.launcher.host.Role;
import org.lightloop.mqtt.client.ControllerClient;
import org.lightloop.provisioning.inventory.Feature;

/** One command's connection to its home's controller, which may be hosted in this process. */
final class Session implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration START_LIMIT = Duration.ofMinutes(2);
  private static final int POLLS_BEFORE_NOTICE = 100;

  private final Places places;
  private final Terminal terminal;
  private final Access access;
  private final HomeLock lock;
  private Optional<Host> host = Optional.empty();
  private @Nullable ControllerClient client;

  Session(Places places, Terminal terminal, Access access) {
    this.places = places;
    this.terminal = terminal;
    this.access = access;
    this.lock = new HomeLock(places.home());
  }

  /** Finds or starts the controller. False if there is none, and this command may not start one. */
  boolean open() throws IOException, InterruptedException {
    for (int polls = 1; !join(); polls++) {
      if (access == Access.RUNNING_ONLY) {
        if (!lock.isTaken(Claim.OWNER)) {
          return false;
        }
      } else if (lock.tryTake(Claim.OWNER)) {
        startController();
        return true;
      }
      if (polls == POLLS_BEFORE_NOTICE) {
        terminal.say("Waiting for another command that is using " + places.home());
      }
      Thread.sleep(POLL);
    }
    connect();
    return true;
  }

  private boolean join() throws IOException {
    if (access == Access.RUNNING_ONLY) {
      return lock.isTaken(Claim.STARTED);
    }
    // The share comes first, so that the controller cannot leave between the look and the joining.
    if (!lock.tryShare(Claim.GUESTS) || !lock.isTaken(Claim.WELCOMING)) {
      lock.release(Claim.GUESTS);
      return false;
    }
    if (access == Access.SERVE) {
      throw new IllegalStateException(
          "a controller already serves %s; end it with 'lightloop stop', or set LIGHTLOOP_HOME"
              .formatted(places.home()));
    }
    return true;
  }

  private void startController() throws IOException, InterruptedException {
    if (!Feature.isIn(places.installation(), Feature.CORE)) {
      throw new BadInputException(
          "this installation is an agent's, and cannot be a controller; use the full archive");
    }
    Role role = access == Access.SERVE ? new Role.Serve() : new Role.Transient();
    host = Optional.of(Host.start(places.installation(), places.home(), role, terminal::say));
    connect();
    if (access != Access.SERVE) {
      announce();
    }
  }

  /** Lets other commands find the controller. {@code serve} configures its bench first. */
  void announce() throws IOException {
    lock.take(Claim.STARTED);
    if (access != Access.BRIEF) {
      lock.take(Claim.WELCOMING);
    }
  }

  /** The broker opens in the background, so the first attempts may find nobody. */
  private void connect() throws InterruptedException {
    long start = System.nanoTime();
    while ((client = ControllerClient.connect(places.home()).orElse(null)) == null) {
      boolean starting = host.filter(Host::isAlive).isPresent();
      if (!starting || System.nanoTime() - start > START_LIMIT.toNanos()) {
        throw new IllegalStateException(
            "the controller does not answer; see " + HostLog.file(places.home()));
      }
      Thread.sleep(POLL);
    }
  }

  /** Sends a command, with this process's working directory, and waits for its result. */
  Object call(String command, Map<String, ?> fields) {
    Map<String, Object> request = new HashMap<>(fields);
    request.put("cwd", Path.of("").toAbsolutePath().toString());
    return client().call(command, request);
  }

  Bus bus() {
    return client().bus();
  }

  Terminal terminal() {
    return terminal;
  }

  Path home() {
    return places.home();
  }

  boolean hostsController() {
    return host.isPresent();
  }

  boolean isControllerAlive() throws IOException {
    return host.isPresent() ? host.get().isAlive() : lock.isTaken(Claim.STARTED);
  }

  void awaitControllerEnd() throws IOException, InterruptedException {
    while (isControllerAlive()) {
      Thread.sleep(POLL);
    }
  }

  private ControllerClient client() {
    return Objects.requireNonNull(client, "the session is not open");
  }

  @Override
  public void close() throws IOException, InterruptedException {
    try (lock) {
      if (client != null) {
        client.close();
      }
      if (host.isPresent()) {
        if (access == Access.LENGTHY) {
          awaitGuests();
        }
        lock.release(Claim.WELCOMING);
        host.get().close();
      }
    }
  }

  private void awaitGuests() throws IOException, InterruptedException {
    for (int polls = 1; isControllerAlive() && !lock.tryTake(Claim.GUESTS); polls++) {
      if (polls == POLLS_BEFORE_NOTICE) {
        terminal.say("Other commands are using this controller; it ends when they do.");
      }
      Thread.sleep(POLL);
    }
  }
}
