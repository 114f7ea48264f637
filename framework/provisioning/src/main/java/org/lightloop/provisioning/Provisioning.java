package org.lightloop.provisioning;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.control.Bus;
import org.lightloop.api.control.Command;
import org.lightloop.api.host.SwapParticipant;
import org.lightloop.provisioning.inventory.Inventory;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.runtime.ServiceComponentRuntime;

/** Serves this bundle's commands and watches the deploy folder. */
@Component(service = {})
public final class Provisioning {
  private static final Duration BUNDLE_DEADLINE = Duration.ofSeconds(20);
  private static final long SCAN_MILLIS = 250;

  private final List<SwapParticipant> participants = new CopyOnWriteArrayList<>();
  private final AtomicReference<@Nullable Bus> bus = new AtomicReference<>();
  private final BundleContext context;
  private final Provisioner provisioner;
  private final DeployFolder deployFolder;
  private final List<ServiceRegistration<Command>> commands = new ArrayList<>();
  private final ScheduledExecutorService scanner =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("lightloop-deploy").daemon().factory());

  @Activate
  public Provisioning(BundleContext context, @Reference ServiceComponentRuntime components)
      throws IOException {
    Path home = Path.of(context.getProperty("lightloop.home"));
    Inventory inventory =
        new Inventory(
            Path.of(context.getProperty("lightloop.install")),
            home,
            context.getProperty("lightloop.mode"));
    Revisions revisions =
        new Revisions(
            context, new ComponentCheck(context, components), new Deadline(BUNDLE_DEADLINE));
    this.context = context;
    this.provisioner = new Provisioner(inventory, revisions, participants, this::tell);
    this.deployFolder = new DeployFolder(home.resolve("deploy"), provisioner);
  }

  @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
  void addParticipant(SwapParticipant participant) {
    participants.add(participant);
  }

  void removeParticipant(SwapParticipant participant) {
    participants.remove(participant);
  }

  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  void setBus(Bus connected) {
    bus.set(connected);
  }

  void unsetBus(Bus gone) {
    bus.compareAndSet(gone, null);
  }

  private void tell(String type, String message) {
    Bus connected = bus.get();
    if (connected != null && !"agent".equals(context.getProperty("lightloop.mode"))) {
      connected.publishJson(
          "lightloop/controller/event",
          Map.of("type", type, "message", message),
          Bus.Delivery.AT_LEAST_ONCE);
    }
  }

  @Activate
  void start() {
    // Jars that were dropped while no controller ran are in place before the first command.
    deployFolder.scan();
    deployFolder.scan();
    scanner.scheduleWithFixedDelay(
        deployFolder::scan, SCAN_MILLIS, SCAN_MILLIS, TimeUnit.MILLISECONDS);
    new ProvisioningCommands(provisioner).all().forEach(this::serve);
    serve(Command.of("plugin/list", new PluginCatalogue(context)::list));
    serve(Command.of("stop", _ -> stopController()));
  }

  private void serve(Command command) {
    commands.add(context.registerService(Command.class, command, null));
  }

  /** The framework stops on a thread of its own, so the reply still leaves. */
  private Object stopController() {
    provisioner.close();
    try {
      context.getBundle(Constants.SYSTEM_BUNDLE_ID).stop();
    } catch (BundleException e) {
      throw new IllegalStateException("the controller cannot stop: " + e.getMessage(), e);
    }
    return Map.of("stopping", true);
  }

  @Deactivate
  void stop() {
    commands.forEach(ServiceRegistration::unregister);
    scanner.shutdown();
    provisioner.close();
  }
}
