package org.lightloop.mqtt.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Bus.Delivery;
import org.lightloop.api.control.Command;
import org.lightloop.api.control.Message;
import org.lightloop.mqtt.bus.MqttBus;
import org.lightloop.mqtt.client.CommandFailedException;
import org.lightloop.mqtt.client.ControllerClient;
import org.lightloop.mqtt.protocol.AccessFile;
import org.lightloop.mqtt.protocol.Credentials;
import org.lightloop.mqtt.protocol.Endpoint;
import org.lightloop.mqtt.protocol.PrivateJsonFile;
import org.lightloop.mqtt.protocol.SigningKey;
import org.lightloop.mqtt.protocol.Topics;
import org.lightloop.testkit.Eventually;
import org.lightloop.testkit.Mosquitto;

/** A controller on a broker that lets anybody do anything. */
@Timeout(90)
class CommandServerTest {
  private static final SigningKey KEY = new SigningKey("key");
  private static final String REPLY_TOPIC = Topics.REPLIES + "test";

  private final AtomicBoolean started = new AtomicBoolean(true);
  private final CommandTable table = new CommandTable(started::get);
  private final AtomicInteger runs = new AtomicInteger();
  private final BlockingQueue<Message> replies = new LinkedBlockingQueue<>();
  private final CompletableFuture<Object> release = new CompletableFuture<>();
  private final Deque<AutoCloseable> open = new ArrayDeque<>();
  private volatile Instant now = Instant.now();
  private Mosquitto broker;
  private Credentials credentials;
  private MqttBus sender;
  private ControllerClient client;
  private Runnable stopServer;

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    broker = closing(new Mosquitto(home, "allow_anonymous true"));
    credentials = new Credentials(Endpoint.loopback(broker.port()), "", "");
    new AccessFile(home).announce(credentials, Optional.of(KEY));
    table.add(Command.of("count", _ -> runs.incrementAndGet()));
    table.add(Command.of("slow", _ -> List.of(runs.incrementAndGet(), release.join())));
    startServer();
    client = closing(ControllerClient.connect(home).orElseThrow());
    sender = (MqttBus) client.bus();
    sender.subscribe(REPLY_TOPIC, replies::add);
  }

  @AfterEach
  void stop() throws Exception {
    release.complete("done");
    while (!open.isEmpty()) {
      open.pop().close();
    }
  }

  @Test
  void tellsResultsBadInputAndFailuresApart() {
    table.add(Command.of("echo/text", request -> Map.of("said", request.text("text"))));
    table.add(
        Command.of(
            "broken",
            _ -> {
              throw new NoClassDefFoundError("Gone");
            }));
    assertEquals(Map.of("said", "hi"), client.call("echo/text", Map.of("text", "hi")));
    assertEquals("the request needs 'text'", refusal("echo/text", Map.of()));
    assertTrue(refusal("echo", Map.of()).matches("unknown command 'echo'.*count, echo/text, slow"));
    assertTrue(refusal("count", Map.of("x", "x".repeat(1 << 20))).contains("at most 1 MiB"));
    assertTrue(
        assertThrows(CommandFailedException.class, () -> client.call("broken", Map.of()))
            .getMessage()
            .contains("Gone"));
  }

  @Test
  void aCommandThatComesWhileBundlesStartWaitsForThem() throws InterruptedException {
    started.set(false);
    sender.publish(KEY.sign(request("late", "1")), Delivery.AT_LEAST_ONCE);
    // Requests are admitted in order, so this refusal shows that the first has arrived.
    assertTrue(exchange(request("count", "2")).contains("signed"));
    table.add(Command.of("late", _ -> "here"));
    started.set(true);
    assertEquals("{\"ok\":true,\"result\":\"here\"}", nextReply());
  }

  @Test
  void aRepeatedRequestIsAnsweredAgainButRunsOnce() throws InterruptedException {
    Message request = KEY.sign(request("count", "1"));
    assertEquals("{\"ok\":true,\"result\":1}", exchange(request));
    assertEquals("{\"ok\":true,\"result\":1}", exchange(request));
    now = now.plus(RequestLog.MEMORY.multipliedBy(2));
    assertEquals("{\"ok\":true,\"result\":2}", exchange(KEY.sign(request("count", "2"))));
    assertTrue(exchange(request).contains("right to 5 minutes"));
    assertEquals(2, runs.get());
  }

  @Test
  void aRetainedRequestDoesNotRunAgainOnTheNextController() throws InterruptedException {
    sender.publish(KEY.sign(request("count", "1")), Delivery.RETAINED);
    nextReply();
    stopServer.run();
    startServer();
    assertEquals("{\"ok\":true,\"result\":2}", exchange(KEY.sign(request("count", "2"))));
  }

  @Test
  void nothingRunsWithoutTheKey() throws InterruptedException {
    Message signed = KEY.sign(request("count", "1"));
    for (Message forged :
        List.of(
            request("count", "1"),
            new SigningKey("guess").sign(request("count", "1")),
            new Message(
                signed.topic(),
                "{\"a\":1}".getBytes(UTF_8),
                signed.responseTopic(),
                signed.correlation()),
            new Message(
                Topics.COMMANDS + "slow",
                signed.payload(),
                signed.responseTopic(),
                signed.correlation()))) {
      assertTrue(exchange(forged).contains("only commands signed"));
    }
    Message bare =
        new Message(signed.topic(), signed.payload(), signed.responseTopic(), new byte[0]);
    assertTrue(exchange(bare).contains("needs correlation data"));
    assertEquals(0, runs.get());
  }

  @Test
  void repliesGoNowhereButUnderTheReplyTopics() throws InterruptedException {
    String device = "lightloop/to-agent/laser/call";
    sender.subscribe(device, replies::add);
    Message request = request("count", "1");
    sender.publish(
        KEY.sign(
            new Message(
                request.topic(), request.payload(), Optional.of(device), request.correlation())),
        Delivery.AT_LEAST_ONCE);
    sender.publish(KEY.sign(request("count", "2")), Delivery.AT_LEAST_ONCE);
    assertEquals(REPLY_TOPIC, replies.take().topic());
    assertEquals(1, runs.get());
  }

  @Test
  void aCallOutlivesRestartsOfTheBrokerAndRunsOnce() throws Exception {
    CompletableFuture<Object> call = callSlow();
    broker.restart();
    assertEquals(2, client.call("count", Map.of()));
    broker.close();
    release.complete("done");
    broker.restart();
    assertEquals(List.of(1, "done"), call.get());
    assertEquals(2, runs.get());
  }

  @Test
  void aCallIsNotRepeatedOnARestartedController() {
    CompletableFuture<Object> call = callSlow();
    stopServer.run();
    startServer();
    Throwable failure = assertThrows(ExecutionException.class, call::get).getCause();
    assertTrue(failure.getMessage().contains("restarted"), failure.getMessage());
    assertEquals(2, client.call("count", Map.of()));
  }

  @Test
  void aClientNoticesThatTheControllersProcessHasEnded(@TempDir Path home) throws IOException {
    Process controller = new ProcessBuilder("cat").start();
    Map<String, Object> access = credentials.toJson();
    access.putAll(Map.of("pid", controller.pid(), "signing_key", KEY.secret()));
    new PrivateJsonFile(home.resolve("connection.json")).write(access);
    client = closing(ControllerClient.connect(home).orElseThrow());
    CompletableFuture<Object> call = callSlow();
    controller.destroyForcibly();
    assertEquals(
        "the controller has stopped",
        assertThrows(ExecutionException.class, call::get).getCause().getMessage());
    assertEquals(Optional.empty(), ControllerClient.connect(home));
  }

  private void startServer() {
    MqttBus bus = closing(new MqttBus(() -> Optional.of(credentials), Optional.empty()));
    bus.awaitFirstAttempt();
    closing(new CommandServer(bus, table, () -> Optional.of(KEY), () -> now));
    stopServer = bus::close;
  }

  private CompletableFuture<Object> callSlow() {
    CompletableFuture<Object> call =
        CompletableFuture.supplyAsync(
            () -> client.call("slow", Map.of()), task -> new Thread(task).start());
    Eventually.holds("the command runs", () -> runs.get() == 1);
    return call;
  }

  private Message request(String command, String nonce) {
    byte[] id = (now.toEpochMilli() + "-" + nonce).getBytes(UTF_8);
    return new Message(
        Topics.COMMANDS + command, "{}".getBytes(UTF_8), Optional.of(REPLY_TOPIC), id);
  }

  private String exchange(Message request) throws InterruptedException {
    sender.publish(request, Delivery.AT_LEAST_ONCE);
    return nextReply();
  }

  private String nextReply() throws InterruptedException {
    return new String(replies.take().payload(), UTF_8);
  }

  private String refusal(String command, Map<String, ?> fields) {
    return assertThrows(BadInputException.class, () -> client.call(command, fields)).getMessage();
  }

  private <T extends AutoCloseable> T closing(T resource) {
    open.push(resource);
    return resource;
  }
}
