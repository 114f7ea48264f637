package org.lightloop.bench;

import java.util.ArrayList;
import java.util.List;
import org.lightloop.api.control.Command;
import org.lightloop.api.host.Benches;
import org.lightloop.api.host.SettingFiles;
import org.lightloop.api.host.StatusSource;
import org.lightloop.api.host.SwapParticipant;
import org.lightloop.bench.agent.Agent;
import org.lightloop.bench.device.Drivers;
import org.lightloop.bench.replay.RecordedBenches;
import org.lightloop.bench.wire.BusLink;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.cm.ConfigurationListener;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Starts this bundle as a controller's benches, or as an agent. */
@Component(immediate = true)
public final class BenchComponent {
  private final List<ServiceRegistration<?>> registrations = new ArrayList<>();
  private final BundleContext context;
  private final Runnable stop;

  @Activate
  public BenchComponent(
      BundleContext context,
      @Reference SettingFiles files,
      @Reference Drivers drivers,
      @Reference BusLink bus,
      @Reference ConfigurationAdmin admin) {
    this.context = context;
    String mode = context.getProperty("lightloop.mode");
    if ("agent".equals(mode)) {
      Agent agent = new Agent(context.getProperty("lightloop.agent.name"), drivers, bus);
      offer(SwapParticipant.class, agent);
      stop = agent::close;
      return;
    }
    BenchRegistry registry = new BenchRegistry(files, drivers, bus);
    stop = registry::close;
    Reconfiguration reconfiguration = new Reconfiguration(registry, new AdminBenchStore(admin));
    // A controller that hosts a single command leaves the hardware alone until it is needed.
    boolean serving = "serve".equals(mode);
    offer(
        ConfigurationListener.class,
        event -> {
          if (AdminBenchStore.FACTORY.equals(event.getFactoryPid())) {
            reconfiguration.load(serving);
          }
        });
    // Loaded before Benches is offered, so that no run starts without the configured limits.
    reconfiguration.load(serving);
    offer(SwapParticipant.class, registry);
    offer(StatusSource.class, registry);
    offer(Benches.class, new RecordedBenches(registry));
    offer(Command.class, new ProbeCommand(registry, drivers));
    reconfiguration.commands().forEach(command -> offer(Command.class, command));
    offer(Command.class, new DeviceList(registry));
    offer(Command.class, registry.audience().command("bench/watch"));
  }

  @Deactivate
  void deactivate() {
    try {
      registrations.reversed().forEach(ServiceRegistration::unregister);
    } finally {
      stop.run();
    }
  }

  private <T> void offer(Class<T> type, T service) {
    registrations.add(context.registerService(type, service, null));
  }
}
