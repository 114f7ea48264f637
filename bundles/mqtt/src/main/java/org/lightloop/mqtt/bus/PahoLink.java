package org.lightloop.mqtt.bus;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.eclipse.paho.mqttv5.client.IMqttToken;
import org.eclipse.paho.mqttv5.client.MqttActionListener;
import org.eclipse.paho.mqttv5.client.MqttAsyncClient;
import org.eclipse.paho.mqttv5.client.MqttCallback;
import org.eclipse.paho.mqttv5.client.MqttConnectionOptions;
import org.eclipse.paho.mqttv5.client.MqttDisconnectResponse;
import org.eclipse.paho.mqttv5.client.persist.MemoryPersistence;
import org.eclipse.paho.mqttv5.common.MqttException;
import org.eclipse.paho.mqttv5.common.MqttMessage;
import org.eclipse.paho.mqttv5.common.packet.MqttProperties;
import org.lightloop.api.control.Bus;
import org.lightloop.api.control.Message;
import org.lightloop.mqtt.protocol.Credentials;
import org.lightloop.mqtt.protocol.Endpoint;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One connection through Paho, never reused: Paho's own reconnection loses subscriptions and leaks
 * a thread. Every {@link IOException} from it means that the link is of no more use.
 */
final class PahoLink implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(PahoLink.class);
  private static final long ANSWER_MILLIS = 10_000;
  private static final int KEEP_ALIVE_SECONDS = 10;
  private static final int MAX_WINDOW = 256;
  private static final int FIRST_FAILURE_CODE = 0x80;

  /** Held, or the setting would be collected with it. */
  private static final java.util.logging.Logger PAHO_LOG =
      java.util.logging.Logger.getLogger("org.eclipse.paho.mqttv5");

  static {
    // Paho prints a stack trace for an ordinary loss, and its finer levels hold the password.
    PAHO_LOG.setLevel(java.util.logging.Level.OFF);
  }

  private final BrokerSocket socket;
  private final MqttAsyncClient client;
  private final CompletableFuture<String> lost = new CompletableFuture<>();
  private int window = MAX_WINDOW;
  private long maxPacket = Long.MAX_VALUE;

  /** Takes each message on Paho's thread. {@code stored}: the broker kept it from earlier. */
  interface Receiver {
    void accept(Message message, boolean stored) throws InterruptedException;

    /** Offered a message as it is read from the socket; returns whether it took it. */
    boolean takeDirectly(Message message);
  }

  private PahoLink(Endpoint endpoint, String clientId, Receiver receiver)
      throws IOException, MqttException {
    // The socket is ours, so Paho's address is never used.
    client = new MqttAsyncClient("tcp://127.0.0.1", clientId, new MemoryPersistence());
    socket = new BrokerSocket(endpoint, MqttBus.MAX_PACKET_BYTES, receiver::takeDirectly);
  }

  static PahoLink open(
      Credentials credentials, String clientId, Optional<Message> will, Receiver receiver)
      throws IOException {
    PahoLink link = null;
    try {
      link = new PahoLink(credentials.endpoint(), clientId, receiver);
      link.connect(credentials, will, receiver);
      return link;
    } catch (MqttException e) {
      if (link != null) {
        link.close();
      }
      boolean refused = e.getReasonCode() == 0x86 || e.getReasonCode() == 0x87;
      throw new IOException(refused ? "it refuses the user name or password" : e.getMessage(), e);
    }
  }

  private void connect(Credentials credentials, Optional<Message> will, Receiver receiver)
      throws MqttException {
    MqttConnectionOptions options = new MqttConnectionOptions();
    options.setSocketFactory(socket.asFactory());
    options.setKeepAliveInterval(KEEP_ALIVE_SECONDS);
    options.setMaximumPacketSize((long) MqttBus.MAX_PACKET_BYTES);
    if (!credentials.username().isEmpty()) {
      options.setUserName(credentials.username());
      options.setPassword(credentials.password().getBytes(StandardCharsets.UTF_8));
    }
    will.ifPresent(last -> options.setWill(last.topic(), toPaho(last, Bus.Delivery.RETAINED)));
    client.setCallback(new Events(receiver));
    IMqttToken token = client.connect(options);
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(ANSWER_MILLIS);
    while (!token.isComplete() && token.getException() == null && System.nanoTime() < deadline) {
      socket.hurryStart();
      LockSupport.parkNanos(1_000_000);
    }
    token.waitForCompletion(100);
    MqttProperties granted = token.getResponseProperties();
    // One fewer, since Paho reports a QoS 0 message as finished just before it stops counting it.
    window =
        Math.clamp(Objects.requireNonNullElse(granted.getReceiveMaximum(), window) - 1, 1, window);
    maxPacket = Objects.requireNonNullElse(granted.getMaximumPacketSize(), maxPacket);
  }

  /** How many messages may be unfinished at once. Paho throws beyond the broker's limit. */
  int window() {
    return window;
  }

  /** The broker hangs up on a larger packet. */
  long maxPacket() {
    return maxPacket;
  }

  /** Completes with the reason when the connection ends. */
  CompletableFuture<String> lost() {
    return lost;
  }

  /** Does not block. {@code finished} runs once the message is written (QoS 0) or acknowledged. */
  void publish(Message message, Bus.Delivery delivery, Runnable finished) throws IOException {
    MqttActionListener listener =
        whenAnswered("a message to", message.topic(), _ -> finished.run());
    attempt(() -> client.publish(message.topic(), toPaho(message, delivery), null, listener));
  }

  /** Writes a message at QoS 0 on this thread, which saves two hand-offs inside Paho. */
  void publishDirect(String topic, byte[] payload) {
    try {
      socket.getOutputStream().publish(topic, payload);
    } catch (IOException e) {
      lost.complete(String.valueOf(e.getMessage()));
    }
  }

  /** Completes with whether the broker granted it. */
  CompletableFuture<Boolean> subscribe(String filter) throws IOException {
    CompletableFuture<Boolean> granted = new CompletableFuture<>();
    MqttActionListener listener = whenAnswered("a subscription to", filter, granted::complete);
    attempt(() -> client.subscribe(filter, 1, null, listener));
    return granted;
  }

  void unsubscribe(String filter) throws IOException {
    attempt(() -> client.unsubscribe(filter));
  }

  /** Says goodbye if it can, so that the broker drops the will. */
  @Override
  public void close() {
    lost.complete("closed");
    try {
      if (client.isConnected()) {
        client.disconnect(0).waitForCompletion(1000);
      }
    } catch (MqttException | RuntimeException e) {
      LOG.debug("No goodbye to the broker", e);
    }
    try {
      socket.close();
      client.disconnectForcibly(0, 0, false);
      client.close();
    } catch (IOException | MqttException | RuntimeException e) {
      LOG.debug("The connection was already closing", e);
    }
  }

  private interface Call {
    void run() throws MqttException;
  }

  private void attempt(Call call) throws IOException {
    try {
      call.run();
    } catch (MqttException | NullPointerException e) {
      // Paho clears its fields as it closes, without regard to calls in progress.
      lost.complete(String.valueOf(e.getMessage()));
      throw new IOException(e);
    }
  }

  private MqttActionListener whenAnswered(String what, String topic, Consumer<Boolean> answered) {
    return new MqttActionListener() {
      @Override
      public void onSuccess(IMqttToken token) {
        int[] codes = token.getReasonCodes();
        boolean refused = codes != null && codes.length > 0 && codes[0] >= FIRST_FAILURE_CODE;
        if (refused) {
          LOG.warn("The broker refused {} {} (reason code {})", what, topic, codes[0]);
        }
        answered.accept(!refused);
      }

      @Override
      public void onFailure(IMqttToken token, Throwable cause) {
        lost.complete(String.valueOf(cause.getMessage()));
      }
    };
  }

  private static MqttMessage toPaho(Message message, Bus.Delivery delivery) {
    MqttProperties properties = new MqttProperties();
    message.responseTopic().ifPresent(properties::setResponseTopic);
    if (message.correlation().length > 0) {
      properties.setCorrelationData(message.correlation());
    }
    int qos = delivery == Bus.Delivery.BEST_EFFORT ? 0 : 1;
    return new MqttMessage(message.payload(), qos, delivery == Bus.Delivery.RETAINED, properties);
  }

  private final class Events implements MqttCallback {
    private final Receiver receiver;

    Events(Receiver receiver) {
      this.receiver = receiver;
    }

    @Override
    public void messageArrived(String topic, MqttMessage message) throws InterruptedException {
      MqttProperties properties = message.getProperties();
      receiver.accept(
          new Message(
              topic,
              socket.claim(message.getPayload()),
              Optional.ofNullable(properties.getResponseTopic()),
              Objects.requireNonNullElse(properties.getCorrelationData(), new byte[0])),
          message.isRetained());
    }

    @Override
    public void disconnected(MqttDisconnectResponse response) {
      lost.complete(
          response.getException() == null
              ? "it hung up with reason code " + response.getReturnCode()
              : String.valueOf(response.getException().getMessage()));
    }

    @Override
    public void mqttErrorOccurred(MqttException e) {
      LOG.warn("MQTT error: {}", e.getMessage());
    }

    @Override
    public void deliveryComplete(IMqttToken token) {}

    @Override
    public void connectComplete(boolean reconnect, String serverUri) {}

    @Override
    public void authPacketArrived(int reasonCode, MqttProperties properties) {}
  }
}
