package org.lightloop.runtime;

import static org.osgi.service.component.annotations.ReferenceCardinality.MULTIPLE;
import static org.osgi.service.component.annotations.ReferenceCardinality.OPTIONAL;
import static org.osgi.service.component.annotations.ReferencePolicy.DYNAMIC;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.application.Application;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.control.Bus;
import org.lightloop.api.control.Command;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.DataFormat;
import org.lightloop.api.host.Audience;
import org.lightloop.api.host.Benches;
import org.lightloop.api.host.SettingFiles;
import org.lightloop.api.host.StatusSource;
import org.lightloop.api.host.SwapParticipant;
import org.lightloop.api.model.Budget;
import org.lightloop.api.model.Model;
import org.lightloop.api.model.Workload;
import org.lightloop.api.report.ReportRenderer;
import org.lightloop.api.strategy.Strategy;
import org.lightloop.runtime.calibration.CalibrationStore;
import org.lightloop.runtime.calibration.Calibrations;
import org.lightloop.runtime.command.RuntimeCommands;
import org.lightloop.runtime.plugin.Plugins;
import org.lightloop.runtime.run.Errands;
import org.lightloop.runtime.run.Facilities;
import org.lightloop.runtime.run.RunSwaps;
import org.lightloop.runtime.run.Runs;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Binds the plug-ins as they come and go, and offers the runtime's commands. */
@Component(
    immediate = true,
    service = {},
    reference = {
      @Reference(
          name = "models",
          service = Model.class,
          cardinality = MULTIPLE,
          policy = DYNAMIC,
          bind = "add",
          unbind = "remove"),
      @Reference(
          name = "strategies",
          service = Strategy.class,
          cardinality = MULTIPLE,
          policy = DYNAMIC,
          bind = "add",
          unbind = "remove"),
      @Reference(
          name = "applications",
          service = Application.class,
          cardinality = MULTIPLE,
          policy = DYNAMIC,
          bind = "add",
          unbind = "remove"),
      @Reference(
          name = "calibrators",
          service = Calibrator.class,
          cardinality = MULTIPLE,
          policy = DYNAMIC,
          bind = "add",
          unbind = "remove"),
      @Reference(
          name = "budgets",
          service = Budget.class,
          cardinality = MULTIPLE,
          policy = DYNAMIC,
          bind = "add",
          unbind = "remove"),
      @Reference(
          name = "workloads",
          service = Workload.class,
          cardinality = MULTIPLE,
          policy = DYNAMIC,
          bind = "add",
          unbind = "remove"),
      @Reference(
          name = "formats",
          service = DataFormat.class,
          cardinality = MULTIPLE,
          policy = DYNAMIC,
          bind = "add",
          unbind = "remove"),
      @Reference(
          name = "files",
          service = DataFiles.class,
          cardinality = MULTIPLE,
          policy = DYNAMIC,
          bind = "add",
          unbind = "remove"),
      @Reference(
          name = "renderers",
          service = ReportRenderer.class,
          cardinality = MULTIPLE,
          policy = DYNAMIC,
          bind = "add",
          unbind = "remove")
    })
public final class RunEngine implements StatusSource {

  private final BundleContext context;
  private final Plugins plugins = new Plugins();
  private final AtomicReference<@Nullable Bus> bus = new AtomicReference<>();
  private final Facilities facilities;
  private final Runs runs;
  private final List<ServiceRegistration<?>> registrations = new ArrayList<>();

  @Activate
  public RunEngine(
      BundleContext context, @Reference Benches benches, @Reference SettingFiles settingFiles) {
    this.context = context;
    Path home = Path.of(context.getProperty("lightloop.home"));
    boolean serving = "serve".equals(context.getProperty("lightloop.mode"));
    facilities =
        new Facilities(
            home,
            serving,
            plugins,
            benches,
            settingFiles,
            new Calibrations(new CalibrationStore(home, plugins), plugins),
            this::publish,
            new Audience());
    runs = new Runs(facilities);
  }

  @Activate
  void activate() {
    Errands errands = new Errands();

    registrations.add(
        context.registerService(
            SwapParticipant.class,
            new RunSwaps(runs, plugins, errands, this::installedBundles),
            null));
    if (facilities.serving()) {
      runs.continueUnfinished();
    }
    registrations.add(context.registerService(StatusSource.class, this, null));
    RuntimeCommands.all(facilities, runs, errands)
        .forEach(
            command -> registrations.add(context.registerService(Command.class, command, null)));
  }

  @Deactivate
  void deactivate() {

    registrations.forEach(ServiceRegistration::unregister);
    runs.shutDown();
  }

  @Override
  public String field() {
    return "runs";
  }

  @Override
  public Object status() {
    return runs.unfinished();
  }

  void add(Object service) {
    Bundle bundle = FrameworkUtil.getBundle(service.getClass());
    plugins.add(service, bundle.getSymbolicName(), bundle.getVersion().toString());
    runs.wake();
  }

  void remove(Object service) {
    plugins.remove(service);
    runs.wake();
  }

  @Reference(cardinality = OPTIONAL, policy = DYNAMIC)
  void setBus(Bus connected) {
    bus.set(connected);
    runs.announceAll();
  }

  void unsetBus(Bus gone) {
    bus.compareAndSet(gone, null);
  }

  private void publish(String topic, Map<String, ?> content, Bus.Delivery delivery) {
    Optional.ofNullable(bus.get())
        .ifPresent(connected -> connected.publishJson(topic, content, delivery));
  }

  private Set<String> installedBundles() {
    return Stream.of(context.getBundles())
        // During a swap, the old and the new bundle are both installed, but only one is active.
        .filter(bundle -> bundle.getState() == Bundle.ACTIVE)
        .map(Bundle::getSymbolicName)
        .filter(Objects::nonNull)
        .collect(Collectors.toSet());
  }
}
