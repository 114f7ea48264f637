package org.lightloop.bench.remote;

import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.lightloop.api.control.Message;
import org.lightloop.api.device.DeviceException;
import org.lightloop.bench.definition.DeviceDefinition;
import org.lightloop.bench.device.Connection;
import org.lightloop.bench.device.Connector;
import org.lightloop.bench.device.DeviceStatus.Detail;
import org.lightloop.bench.device.Fault;
import org.lightloop.bench.device.Surroundings;
import org.lightloop.bench.device.Threads;
import org.lightloop.bench.wire.AgentTopics;
import org.lightloop.bench.wire.BusLink;
import org.lightloop.bench.wire.Fields;
import org.lightloop.bench.wire.Opening;
import org.lightloop.bench.wire.Packet;
import org.lightloop.bench.wire.Session;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens devices on agents, and notices when an agent is lost. */
public final class AgentLinks implements Connector, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(AgentLinks.class);

  private record Key(String agent, String session) {}

  private final BusLink bus;
  private final Runnable changed;
  private final Set<String> online = ConcurrentHashMap.newKeySet();
  private final Map<Key, Session> sessions = new ConcurrentHashMap<>();
  private final ScheduledExecutorService clock = Threads.serial("agent-links");

  /** {@code changed} is told when an agent comes or goes. */
  public AgentLinks(BusLink bus, Runnable changed) {
    this.bus = bus;
    this.changed = changed;
    bus.subscribeDirect(AgentTopics.from("+"), this::onPacket);
    bus.subscribe(AgentTopics.state("+"), this::onPresence);
    clock.scheduleWithFixedDelay(this::tick, 1, 1, TimeUnit.SECONDS);
  }

  @Override
  public Connection open(DeviceDefinition device, Surroundings surroundings) {
    String agent = device.agent().orElseThrow();
    Key key = new Key(agent, UUID.randomUUID().toString());
    String topic = AgentTopics.to(agent);
    TableServer table = new TableServer(agent, surroundings);
    Session session = new Session(key.session, bus, topic, table);
    sessions.put(key, session);
    session.whenEnded(
        () -> {
          sessions.remove(key);
          table.close();
        });
    try {
      if (!online.contains(agent)) {
        throw offline(agent, "is not connected");
      }
      Opening opening =
          new Opening(
              surroundings.bench(), surroundings.seed(), surroundings.optics().isPresent(), device);
      Opening.Answer answer = Opening.Answer.read(session.call(opening.toLetter()));
      return new Connection(
          RemoteDevice.of(session, answer),
          answer.identity(),
          answer.bundle() + "@" + agent,
          answer.version());
    } catch (RuntimeException e) {
      session.end(new Fault(Detail.FAILED, device.role(), "the device did not open"));
      if (e instanceof Fault fault && fault.detail() != Detail.AGENT_OFFLINE) {
        throw new Fault(fault.detail(), "", "on the agent '" + agent + "', " + fault.reason());
      }
      throw e;
    }
  }

  @Override
  public void close() {
    clock.shutdownNow();
    sessions.forEach((key, session) -> session.end(offline(key.agent, "is no longer needed")));
  }

  private void onPacket(Message message) {
    String agent = AgentTopics.agentOf(message);
    try {
      Packet packet = Packet.parse(message.payload());
      Session session = sessions.get(new Key(agent, packet.session()));
      if (session != null) {
        session.receive(packet);
      } else {
        packet
            .refusal("the controller has closed the device")
            .ifPresent(payload -> bus.send(AgentTopics.to(agent), payload));
      }
    } catch (DeviceException e) {
      LOG.warn("From the agent {}, {}", agent, e.getMessage());
    }
  }

  private void onPresence(Message message) {
    String agent = AgentTopics.agentOf(message);
    if (Fields.isOnline(message.payload())) {
      online.add(agent);
    } else {
      online.remove(agent);
      sessions.forEach(
          (key, session) -> {
            if (key.agent.equals(agent)) {
              session.end(offline(agent, "is not connected"));
            }
          });
    }
    changed.run();
  }

  private void tick() {
    sessions.forEach(
        (key, session) -> {
          if (session.isSilent()) {
            session.end(offline(key.agent, "does not answer; it or the broker may be down"));
          } else {
            session.keepAlive();
          }
        });
  }

  private static Fault offline(String agent, String how) {
    return new Fault(Detail.AGENT_OFFLINE, "", "the agent '" + agent + "' " + how);
  }
}
