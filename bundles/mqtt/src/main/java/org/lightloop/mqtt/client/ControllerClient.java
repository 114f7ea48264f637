package org.lightloop.mqtt.client;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Bus;
import org.lightloop.api.control.Message;
import org.lightloop.mqtt.bus.MqttBus;
import org.lightloop.mqtt.protocol.Access;
import org.lightloop.mqtt.protocol.AccessFile;
import org.lightloop.mqtt.protocol.Json;
import org.lightloop.mqtt.protocol.Secrets;
import org.lightloop.mqtt.protocol.SigningKey;
import org.lightloop.mqtt.protocol.Topics;

/**
 * Sends commands to the controller that serves a home. A call survives a restart of the broker, and
 * its command still runs once. Safe for several threads, but not from a listener of {@link #bus}.
 */
public final class ControllerClient implements AutoCloseable {
  private static final Duration GREETING_LIMIT = Duration.ofSeconds(10);
  private static final Duration OUTAGE_LIMIT = Duration.ofSeconds(60);
  private static final long POLL_MILLIS = 100;
  private static final int POLLS_PER_REPEAT = 20;
  private static final Duration REPEAT_WINDOW = Duration.ofSeconds(30);

  private final AccessFile accessFile;
  private final Optional<ProcessHandle> process;
  private final MqttBus bus;
  private final String replyTopic = Topics.REPLIES + Secrets.generate();
  private final Map<String, Call> calls = new ConcurrentHashMap<>();
  private final CompletableFuture<Boolean> greeted = new CompletableFuture<>();
  private final long pid;
  private volatile Optional<SigningKey> signingKey;
  private volatile boolean online;
  private volatile boolean closed;
  private volatile long lastSeen = System.nanoTime();
  private byte[] instance = new byte[0];

  /** {@code repeatsSince} is when the call began, or when the connection last came back. */
  private record Call(Message request, CompletableFuture<byte[]> reply, AtomicLong repeatsSince) {}

  private ControllerClient(AccessFile accessFile, Access access) {
    this.accessFile = accessFile;
    pid = access.pid();
    process = ProcessHandle.of(pid);
    signingKey = access.signingKey();
    bus = new MqttBus(() -> currentAccess().map(Access::credentials), Optional.empty());
  }

  /**
   * Empty if no controller answers there.
   *
   * @throws BadInputException if one is running but could not start its broker, with the reason
   */
  public static Optional<ControllerClient> connect(Path home) {
    AccessFile file = new AccessFile(home);
    Optional<ControllerClient> client = file.read().map(found -> new ControllerClient(file, found));
    if (client.isPresent() && !client.get().greet()) {
      client.get().close();
      return Optional.empty();
    }
    return client;
  }

  private boolean greet() {
    bus.subscribe(replyTopic, this::onReply);
    bus.subscribe("lightloop/controller/+", this::onController);
    return bus.awaitFirstAttempt().isEmpty()
        && greeted
            .completeOnTimeout(false, GREETING_LIMIT.toMillis(), TimeUnit.MILLISECONDS)
            .join();
  }

  /**
   * Runs a command, however long it takes.
   *
   * @return its result as maps, lists, strings, numbers and booleans
   * @throws BadInputException if the controller finds the request wrong
   * @throws CommandFailedException if the command fails or the controller is lost
   */
  public Object call(String command, Map<String, ?> fields) {
    String id = System.currentTimeMillis() + "-" + Secrets.generate();
    Call call =
        new Call(
            new Message(
                Topics.COMMANDS + command,
                Json.write(fields),
                Optional.of(replyTopic),
                id.getBytes(StandardCharsets.UTF_8)),
            new CompletableFuture<>(),
            new AtomicLong(System.nanoTime()));
    try {
      synchronized (this) {
        calls.put(id, call);
        send(call);
      }
      Map<String, Object> reply = Json.readObject(await(call), "the controller's reply");
      if (Boolean.TRUE.equals(reply.get("ok"))) {
        return Objects.requireNonNullElse(reply.get("result"), Map.of());
      }
      String error = String.valueOf(reply.get("error"));
      throw Boolean.TRUE.equals(reply.get("bad_input"))
          ? new BadInputException(error)
          : new CommandFailedException(error);
    } finally {
      calls.remove(id);
    }
  }

  /** Whether the broker and the controller can be reached now. */
  public boolean isOnline() {
    return online && bus.isConnected();
  }

  /** For following runs. */
  public Bus bus() {
    return bus;
  }

  /**
   * Call this now and then while waiting for messages.
   *
   * @throws CommandFailedException if the controller has ended or been out of reach for a minute
   */
  public void requireController() {
    // A killed process counts as alive until its parent collects it, but has no command.
    if (closed || process.flatMap(handle -> handle.info().command()).isEmpty()) {
      throw new CommandFailedException("the controller has stopped");
    }
    if (isOnline()) {
      lastSeen = System.nanoTime();
    } else if (System.nanoTime() - lastSeen > OUTAGE_LIMIT.toNanos()) {
      throw new CommandFailedException("the controller has been out of reach for a minute");
    }
  }

  private byte[] await(Call call) {
    lastSeen = System.nanoTime();
    for (long poll = 1; ; poll++) {
      try {
        return call.reply.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillRunning) {
        if (!call.reply.isDone()) {
          requireController();
          if (poll % POLLS_PER_REPEAT == 0) {
            repeat(call);
          }
        }
      } catch (ExecutionException e) {
        throw new CommandFailedException("the controller restarted; the command may not have run");
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CommandFailedException("interrupted while waiting for the controller");
      }
    }
  }

  /**
   * While both sides resubscribe after an outage, a request or its reply can still be lost. The
   * controller answers a repeated request without running it again.
   */
  private synchronized void repeat(Call call) {
    if (online
        && bus.isConnected()
        && !call.reply.isDone()
        && System.nanoTime() - call.repeatsSince.get() < REPEAT_WINDOW.toNanos()) {
      send(call);
    }
  }

  /** QoS 0: only this class may repeat a request, as only it knows whether that is safe. */
  private void send(Call call) {
    Message request = signingKey.map(key -> key.sign(call.request)).orElse(call.request);
    bus.publish(request, Bus.Delivery.BEST_EFFORT);
  }

  /** A restarted broker has new secrets, and perhaps another port. */
  private Optional<Access> currentAccess() {
    Optional<Access> access = accessFile.read().filter(found -> found.pid() == pid);
    access.ifPresent(found -> signingKey = found.signingKey());
    return access;
  }

  private void onReply(Message reply) {
    String id = new String(reply.correlation(), StandardCharsets.UTF_8).split("\\.", 2)[0];
    Call call = calls.get(id);
    if (call != null) {
      call.reply.complete(reply.payload());
    }
  }

  /** Both topics arrive again whenever either side has reconnected. */
  private synchronized void onController(Message message) {
    if (message.topic().equals(Topics.CONTROLLER_STATE)) {
      online = Boolean.TRUE.equals(Json.readObject(message.payload(), "presence").get("online"));
    } else if (message.topic().equals(Topics.CONTROLLER_INSTANCE)) {
      if (Arrays.equals(instance, message.payload())) {
        calls.values().forEach(call -> call.repeatsSince.set(System.nanoTime()));
        calls.values().forEach(this::send);
      } else {
        instance = message.payload();
        calls
            .values()
            .forEach(call -> call.reply.completeExceptionally(new IllegalStateException()));
      }
    }
    if (online && instance.length > 0) {
      greeted.complete(true);
    }
  }

  @Override
  public void close() {
    closed = true;
    bus.close();
  }
}
