package org.lightloop.bench.agent;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.control.Message;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.host.SwapParticipant;
import org.lightloop.bench.definition.Names;
import org.lightloop.bench.device.DeviceStatus.Detail;
import org.lightloop.bench.device.Drivers;
import org.lightloop.bench.device.Fault;
import org.lightloop.bench.device.JointHold;
import org.lightloop.bench.device.Threads;
import org.lightloop.bench.wire.AgentTopics;
import org.lightloop.bench.wire.BusLink;
import org.lightloop.bench.wire.Fields;
import org.lightloop.bench.wire.Letter;
import org.lightloop.bench.wire.Opening;
import org.lightloop.bench.wire.Packet;
import org.lightloop.bench.wire.Session;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens devices on request, and makes them safe and closes them when the controller is lost. */
public final class Agent implements SwapParticipant, Drivers.Listener, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Agent.class);
  private static final int ENDED_SESSIONS_REMEMBERED = 4096;

  private final String name;
  private final Drivers drivers;
  private final BusLink bus;
  private final Map<String, Visit> visits = new ConcurrentHashMap<>();
  private final Map<String, Station> stations = new ConcurrentHashMap<>();
  private final SequencedSet<String> seen = new LinkedHashSet<>();
  private final ScheduledExecutorService clock = Threads.serial("agent-clock");
  private boolean swapping;
  private boolean closed;

  /** One session, from its first packet. */
  private final class Visit implements Session.Server {
    private final Session session;
    private volatile @Nullable Station station;

    Visit(String id) {
      String topic = AgentTopics.from(name);
      session = new Session(id, bus, topic, this);
      session.whenEnded(() -> visits.remove(id));
    }

    @Override
    public void serve(Letter request, Consumer<Letter> reply) {
      Station known = station;
      if (known != null) {
        known.serve(session, request, reply);
        return;
      }
      Opening opening = Opening.read(request);
      Station chosen =
          stations.computeIfAbsent(
              opening.bench() + "/" + opening.device().role(), _ -> new Station(opening, drivers));
      station = chosen;
      chosen.open(session, opening, reply);
    }

    boolean isHeld() {
      Station known = station;
      return known != null && known.isHeld();
    }
  }

  public Agent(String name, Drivers drivers, BusLink bus) {
    this.name = Names.require(name, "lightloop.agent.name", "an agent");
    this.drivers = drivers;
    this.bus = bus;
    drivers.listen(this);
    bus.subscribeDirect(AgentTopics.to(name), this::onPacket);
    bus.subscribe(AgentTopics.CONTROLLER_STATE, this::onControllerState);
    announce();
    clock.scheduleWithFixedDelay(this::tick, 250, 250, TimeUnit.MILLISECONDS);
  }

  @Override
  public int order() {
    return 20;
  }

  @Override
  public Hold hold(Set<String> symbolicNames) {
    List<Station> touched;
    synchronized (this) {
      swapping = true;
      touched =
          stations.values().stream()
              .filter(station -> drivers.comesFrom(station.driver(), symbolicNames))
              .toList();
    }
    List<Hold> holds = touched.stream().map(Station::hold).toList();
    return new JointHold(
        holds,
        () -> {
          synchronized (this) {
            swapping = false;
          }
          announce();
        });
  }

  @Override
  public void arrived(String driver) {
    announce();
  }

  @Override
  public void leaving(String driver, String bundle) {
    evict(
        station -> station.driver().equals(driver) && !station.isHeld(),
        "the driver '" + driver + "' was removed from the agent");
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
    }
    drivers.forget(this);
    clock.shutdownNow();
    bus.retain(AgentTopics.state(name), Optional.of(Map.of("online", false)));
    evict(_ -> true, "the agent was stopped");
  }

  private synchronized void onPacket(Message message) {
    try {
      Packet packet = Packet.parse(message.payload());
      Visit visit = visits.get(packet.session());
      boolean mustWait = visit == null ? swapping : visit.isHeld();
      if (closed || (mustWait && packet.type() == Packet.Type.REQUEST)) {
        // The controller's pings show that the request is not running, so it is sent again.
        return;
      } else if (visit == null && packet.opens() && isNew(packet.session())) {
        visit = new Visit(packet.session());
        visits.put(packet.session(), visit);
      }
      if (visit != null) {
        visit.session.receive(packet);
      } else if (!swapping) {
        packet
            .refusal("the agent has closed the device")
            .ifPresent(payload -> bus.send(AgentTopics.from(name), payload));
      }
    } catch (DeviceException e) {
      LOG.warn("From the controller, {}", e.getMessage());
    }
  }

  /** A redelivered request must not bring an ended session back to life. */
  private boolean isNew(String session) {
    if (seen.size() > ENDED_SESSIONS_REMEMBERED) {
      seen.removeFirst();
    }
    return seen.add(session);
  }

  private void onControllerState(Message message) {
    if (!Fields.isOnline(message.payload())) {
      visits.values().forEach(visit -> lose(visit, "the agent lost its controller"));
    }
  }

  private void tick() {
    for (Visit visit : visits.values()) {
      if (visit.session.isSilent()) {
        lose(visit, "the agent heard nothing from its controller");
      }
    }
    stations.values().forEach(Station::checkHealth);
  }

  private static void lose(Visit visit, String reason) {
    LOG.warn("Going to the safe state: {}", reason);
    visit.session.end(new Fault(Detail.FAILED, "", reason));
  }

  private void evict(Predicate<Station> chosen, String reason) {
    stations.values().stream()
        .filter(chosen)
        .map(station -> station.evict(reason))
        .toList()
        .forEach(CompletableFuture::join);
  }

  /** Also tells a waiting controller that it is worth trying again. */
  private void announce() {
    bus.retain(AgentTopics.state(name), Optional.of(Map.of("online", true)));
  }
}
