package org.lightloop.mqtt.server;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import org.lightloop.api.control.Bus;
import org.lightloop.api.control.Command;
import org.lightloop.api.control.Message;
import org.lightloop.mqtt.bus.MqttBus;
import org.lightloop.mqtt.protocol.Access;
import org.lightloop.mqtt.protocol.AccessFile;
import org.lightloop.mqtt.protocol.Credentials;
import org.lightloop.mqtt.protocol.Json;
import org.lightloop.mqtt.protocol.SigningKey;
import org.lightloop.mqtt.protocol.Topics;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Offers the bus as a service and, unless this process is an agent, serves commands on it. */
@Component(
    immediate = true,
    service = {})
public final class BusComponent {
  private final MqttBus bus;
  private final CommandTable commands;
  private final Optional<CommandServer> server;
  private final ServiceRegistration<Bus> registration;

  /** The key of the broker in use, so that a change of broker cannot open a gap. */
  private volatile Optional<SigningKey> signingKey = Optional.empty();

  @Activate
  public BusComponent(BundleContext context) {
    commands = new CommandTable(() -> hasStarted(context));
    if ("agent".equals(context.getProperty("lightloop.mode"))) {
      Path file = Path.of(context.getProperty("lightloop.connection"));
      String state = Topics.agentState(context.getProperty("lightloop.agent.name"));
      bus = new MqttBus(() -> Optional.of(Credentials.read(file)), offline(state));
      server = Optional.empty();
    } else {
      AccessFile file = new AccessFile(Path.of(context.getProperty("lightloop.home")));
      bus = new MqttBus(() -> ownCredentials(file), offline(Topics.CONTROLLER_STATE));
      server =
          Optional.of(new CommandServer(bus, commands, () -> signingKey, InstantSource.system()));
    }
    registration = context.registerService(Bus.class, bus, null);
  }

  private Optional<Credentials> ownCredentials(AccessFile file) {
    Optional<Access> own =
        file.read().filter(found -> found.pid() == ProcessHandle.current().pid());
    own.ifPresent(access -> signingKey = access.signingKey());
    return own.map(Access::credentials);
  }

  private static boolean hasStarted(BundleContext context) {
    return context.getBundle(Constants.SYSTEM_BUNDLE_ID).getState() != Bundle.STARTING;
  }

  private static Optional<Message> offline(String topic) {
    return Optional.of(Message.of(topic, Json.write(Map.of("online", false))));
  }

  @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
  void addCommand(Command command) {
    commands.add(command);
  }

  void removeCommand(Command command) {
    commands.remove(command);
  }

  @Deactivate
  void deactivate() {
    registration.unregister();
    server.ifPresent(CommandServer::close);
    bus.close();
  }
}
