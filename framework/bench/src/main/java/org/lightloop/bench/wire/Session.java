package org.lightloop.bench.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.device.DeviceException;
import org.lightloop.bench.device.DeviceStatus.Detail;
import org.lightloop.bench.device.Fault;
import org.lightloop.bench.device.Spin;
import org.lightloop.bench.wire.Packet.Type;

/**
 * One end of the conversation about one open device. Either end may call the other. A lost request
 * or reply is sent again, and a request is carried out once however often it arrives.
 */
public final class Session {
  /** How long one end may hear nothing before it gives the other up. */
  public static final Duration SILENCE = Duration.ofSeconds(5);

  private static final long PING_MILLIS = 200;
  // These answers hold for as long as a device is open, and rigs ask for them all the time.
  private static final Set<String> CONSTANT =
      Set.of("size", "contrast", "channels", "bufferLength", "sequenceLength", "unit", "rating");

  /** Carries out the other end's requests. Called on the bus's thread, so it must not block. */
  public interface Server {
    void serve(Letter request, Consumer<Letter> reply);
  }

  /** The request that this end waits on. An empty arrival wakes the caller without a reply. */
  private static final class Awaited {
    final long id;
    final BlockingQueue<Optional<Letter>> arrivals = new LinkedBlockingQueue<>();
    volatile int attempt;

    Awaited(long id) {
      this.id = id;
    }
  }

  private record Served(long id, Optional<Letter> reply, boolean busy) {}

  private final String name;
  private final BusLink bus;
  private final String topic;
  private final Spin spin = new Spin();
  private final Server server;
  private final ReentrantLock calling = new ReentrantLock();
  private final Map<List<Object>, Object> constants = new ConcurrentHashMap<>();
  private final Assembly requests = new Assembly();
  private final Assembly replies = new Assembly();
  private final AtomicReference<Served> served =
      new AtomicReference<>(new Served(0, Optional.empty(), false));
  private final CompletableFuture<Fault> end = new CompletableFuture<>();
  private volatile @Nullable Awaited awaited;
  private volatile @Nullable Dispatch requestOut;
  private volatile @Nullable Dispatch replyOut;
  private volatile long heardNanos = System.nanoTime();
  private long lastId;

  public Session(String name, BusLink bus, String topic, Server server) {
    this.name = name;
    this.bus = bus;
    this.topic = topic;
    this.server = server;
  }

  /** Calls a capability's method at the other end. Blocks until interrupted or ended. */
  public @Nullable Object call(Method method, Object[] arguments) {
    List<Object> key =
        CONSTANT.contains(method.getName()) ? List.of(method, List.of(arguments)) : null;
    Object answer = key == null ? null : constants.get(key);
    if (answer == null) {
      Letter reply = exchange(Letter.request(method, arguments));
      answer = Values.decode(reply.result(), method.getGenericReturnType(), reply.body());
      if (key != null && answer != null) {
        constants.put(key, answer);
      }
    }
    return answer;
  }

  public JsonNode call(Letter request) {
    return exchange(request).result();
  }

  /** Takes a packet of this session. Called on one thread, in order. */
  public void receive(Packet packet) {
    heardNanos = System.nanoTime();
    try {
      switch (packet.type()) {
        case REQUEST -> onRequest(packet);
        case REPLY -> onReply(packet);
        case PING -> {
          Served last = Objects.requireNonNull(served.get());
          send(echo(Type.PONG, packet).put("running", last.id == packet.id() && last.busy));
        }
        case PONG -> onPong(packet);
        case ACK -> {
          boolean ofRequest = packet.header().path("of").asText().equals("request");
          Optional.ofNullable(ofRequest ? requestOut : replyOut)
              .ifPresent(dispatch -> dispatch.acknowledge(packet));
        }
        case GONE -> endQuietly(failed(Fields.sentence(packet.header().path("error"))));
      }
    } catch (DeviceException e) {
      end(failed(String.valueOf(e.getMessage())));
    }
  }

  public void keepAlive() {
    send(Packet.header(Type.PING, name, 0, 0));
  }

  public boolean isSilent() {
    return System.nanoTime() - heardNanos > SILENCE.toNanos();
  }

  /** Ends the session and tells the other end. Every call then throws {@code why}. */
  public void end(Fault why) {
    if (endQuietly(why)) {
      send(Packet.header(Type.GONE, name, 0, 0).put("error", why.reason()));
    }
  }

  public Optional<Fault> ending() {
    return end.isDone() ? Optional.of(end.join()) : Optional.empty();
  }

  public void whenEnded(Runnable action) {
    end.thenRun(action);
  }

  private boolean endQuietly(Fault why) {
    boolean first = end.complete(why);
    Optional.ofNullable(awaited).ifPresent(call -> call.arrivals.add(Optional.empty()));
    return first;
  }

  private Letter exchange(Letter request) {
    try {
      calling.lockInterruptibly();
      try {
        Awaited call = new Awaited(++lastId);
        awaited = call;
        return awaitReply(call, request);
      } finally {
        awaited = null;
        calling.unlock();
      }
    } catch (InterruptedException e) {
      // Only the end of the session stops the call at the other end.
      end(new Fault(Detail.CANCELLED, "", "a remote call was cancelled"));
      throw end.join();
    }
  }

  private Letter awaitReply(Awaited call, Letter request) throws InterruptedException {
    int sent = -1;
    while (!end.isDone()) {
      int attempt = call.attempt;
      if (sent < attempt) {
        sent = attempt;
        Dispatch dispatch = new Dispatch(Type.REQUEST, name, call.id, attempt);
        requestOut = dispatch;
        dispatch.send(request, payload -> bus.sendDirect(topic, payload), end::isDone);
      }
      spin.briefly(() -> !call.arrivals.isEmpty());
      Optional<Letter> arrival = call.arrivals.poll(PING_MILLIS, TimeUnit.MILLISECONDS);
      if (arrival == null) {
        send(Packet.header(Type.PING, name, call.id, attempt));
      } else if (arrival.isPresent()) {
        return arrival.get();
      }
    }
    return call.arrivals.stream().flatMap(Optional::stream).findFirst().orElseThrow(end::join);
  }

  private void onReply(Packet packet) {
    Awaited call = awaited;
    if (call != null && call.id == packet.id()) {
      acknowledge(packet);
      replies.add(packet).ifPresent(reply -> call.arrivals.add(Optional.of(reply)));
    }
  }

  /** Messages keep their order, so a call that is neither running nor answered was lost. */
  private void onPong(Packet pong) {
    Awaited call = awaited;
    if (call != null
        && call.id == pong.id()
        && call.attempt == pong.attempt()
        && !pong.header().path("running").booleanValue()) {
      call.attempt = pong.attempt() + 1;
      call.arrivals.add(Optional.empty());
    }
  }

  private void onRequest(Packet packet) {
    acknowledge(packet);
    Optional<Letter> request = requests.add(packet);
    Served last = Objects.requireNonNull(served.get());
    if (request.isEmpty() || end.isDone()) {
      return;
    } else if (packet.id() > last.id) {
      Served running = new Served(packet.id(), Optional.empty(), true);
      served.set(running);
      server.serve(request.get(), reply -> answer(running, packet.attempt(), reply));
    } else if (packet.id() == last.id && !last.busy && last.reply.isPresent()) {
      Served repeating = new Served(last.id, last.reply, true);
      served.set(repeating);
      Thread.startVirtualThread(() -> answer(repeating, packet.attempt(), last.reply.get()));
    }
  }

  private void answer(Served request, int attempt, Letter reply) {
    if (!end.isDone()) {
      Dispatch dispatch = new Dispatch(Type.REPLY, name, request.id, attempt);
      replyOut = dispatch;
      dispatch.send(reply, payload -> bus.sendDirect(topic, payload), end::isDone);
      served.compareAndSet(request, new Served(request.id, Optional.of(reply), false));
    }
  }

  private void acknowledge(Packet packet) {
    int part = packet.number("part", 0);
    if (part > 0 && part % Dispatch.PARTS_FOR_EACH_ACK == 0) {
      send(echo(Type.ACK, packet).put("part", part).set("of", packet.header().get("type")));
    }
  }

  private ObjectNode echo(Type type, Packet packet) {
    return Packet.header(type, name, packet.id(), packet.attempt());
  }

  /**
   * Timers and the network thread send these, so they are queued: a stalled broker blocks neither.
   */
  private void send(ObjectNode header) {
    bus.send(topic, Packet.write(header, new Body(), 0));
  }

  private static Fault failed(String reason) {
    return new Fault(Detail.FAILED, "", "the link to a remote device ended: " + reason);
  }
}
