package org.lightloop.mqtt.server;

import java.time.Duration;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Bus;
import org.lightloop.api.control.Message;
import org.lightloop.api.control.Request;
import org.lightloop.mqtt.bus.MqttBus;
import org.lightloop.mqtt.protocol.Json;
import org.lightloop.mqtt.protocol.Secrets;
import org.lightloop.mqtt.protocol.SigningKey;
import org.lightloop.mqtt.protocol.Topics;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks each request, runs it once on a thread of its own, and replies. */
final class CommandServer implements AutoCloseable {
  static final int MAX_REQUEST_BYTES = 1 << 20;

  private static final Logger LOG = LoggerFactory.getLogger(CommandServer.class);
  private static final Pattern TIMED_ID = Pattern.compile("(\\d{1,15})-.+");

  /** Well within the log's memory, so that a recorded request is either known or too old. */
  private static final Duration SIGNATURE_LIFE = RequestLog.MEMORY.dividedBy(3);

  private final MqttBus bus;
  private final CommandTable table;
  private final Supplier<Optional<SigningKey>> signingKey;
  private final InstantSource clock;
  private final RequestLog log;
  private final Bus.Subscription subscription;

  /**
   * Subscribes, and then announces the controller.
   *
   * @param signingKey the key that requests must be signed with now, if any
   */
  CommandServer(
      MqttBus bus,
      CommandTable table,
      Supplier<Optional<SigningKey>> signingKey,
      InstantSource clock) {
    this.bus = bus;
    this.table = table;
    this.signingKey = signingKey;
    this.clock = clock;
    log = new RequestLog(clock);
    subscription = bus.subscribeToNew(Topics.COMMANDS + "#", this::accept);
    bus.publishJson(
        Topics.CONTROLLER_INSTANCE, Map.of("id", Secrets.generate()), Bus.Delivery.RETAINED);
    bus.publishJson(Topics.CONTROLLER_STATE, Map.of("online", true), Bus.Delivery.RETAINED);
  }

  private void accept(Message request) {
    // Replying anywhere else would lend the controller's rights to the sender.
    if (request
        .responseTopic()
        .filter(topic -> topic.startsWith(Topics.REPLIES) && Topics.isPublishable(topic))
        .isEmpty()) {
      LOG.warn("Ignored a command whose response topic is not under {}", Topics.REPLIES);
      return;
    }
    try {
      admit(request);
    } catch (BadInputException e) {
      reply(request, Replies.failure(String.valueOf(e.getMessage()), true));
    }
  }

  private void admit(Message request) {
    if (request.payload().length > MAX_REQUEST_BYTES) {
      throw new BadInputException("a command may hold at most 1 MiB");
    }
    if (request.correlation().length == 0) {
      throw new BadInputException("a command needs correlation data, new for each request");
    }
    Optional<String> signedId = signingKey.get().map(key -> signedId(key, request));
    String id = signedId.orElseGet(() -> HexFormat.of().formatHex(request.correlation()));
    String key =
        Secrets.digest(
            String.join(
                "\n",
                request.topic(),
                request.responseTopic().orElseThrow(),
                id,
                Secrets.digest(request.payload())));
    if (log.knows(key)) {
      log.replyTo(key).ifPresent(earlier -> reply(request, earlier));
      return;
    }
    signedId.ifPresent(this::requireRecent);
    log.begin(key);
    Thread.ofPlatform()
        .name("lightloop-command")
        .daemon()
        .start(
            () -> {
              byte[] reply = execute(request);
              // One step, or a repeat that came between them might never be answered.
              synchronized (log) {
                reply(request, reply);
                log.finish(key, reply);
              }
            });
  }

  private static String signedId(SigningKey key, Message request) {
    return key.verify(request)
        .orElseThrow(
            () ->
                new BadInputException(
                    "this controller runs only commands signed with the signing_key in its"
                        + " connection.json"));
  }

  private void requireRecent(String id) {
    Matcher timed = TIMED_ID.matcher(id);
    if (!timed.matches()
        || Math.abs(clock.millis() - Long.parseLong(timed.group(1))) > SIGNATURE_LIFE.toMillis()) {
      throw new BadInputException(
          "a signed command's id must start with the time in milliseconds, right to 5 minutes");
    }
  }

  private byte[] execute(Message request) {
    String name = (request.topic() + "/").substring(Topics.COMMANDS.length()).replaceAll("/$", "");
    try {
      Map<String, Object> fields =
          request.payload().length == 0
              ? Map.of()
              : Json.readObject(request.payload(), "the request");
      return Replies.success(table.find(name).execute(new Request(fields)));
    } catch (BadInputException e) {
      return Replies.failure(String.valueOf(e.getMessage()), true);
    } catch (Throwable e) {
      // Even an error gets a reply: the caller would otherwise wait for ever.
      LOG.error("The command {} failed", name, e);
      boolean explains = e instanceof RuntimeException && e.getMessage() != null;
      return Replies.failure(explains ? String.valueOf(e.getMessage()) : e.toString(), false);
    }
  }

  private void reply(Message request, byte[] payload) {
    String topic = request.responseTopic().orElseThrow();
    bus.publish(
        new Message(topic, payload, Optional.empty(), request.correlation()),
        Bus.Delivery.AT_LEAST_ONCE);
  }

  /** Gives running commands, such as the one that stops the controller, a moment to reply. */
  @Override
  public void close() {
    subscription.close();
    try {
      log.awaitIdle(Duration.ofSeconds(1));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
