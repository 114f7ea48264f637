package org.lightloop.sweep;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.lightloop.api.control.Bus;
import org.lightloop.api.control.Command;
import org.lightloop.api.host.SettingFiles;
import org.lightloop.api.host.StatusSource;
import org.lightloop.api.report.ReportRenderer;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Serves {@code sweep/start} and {@code sweep/resume}, and adds {@code sweeps} to the status. */
@Component(
    immediate = true,
    service = {})
public final class SweepComponent {
  private final List<Command> commands = new CopyOnWriteArrayList<>();
  private final List<StatusSource> sources = new CopyOnWriteArrayList<>();
  private final ControllerRunner runner = new ControllerRunner(commands, sources);
  private final List<ServiceRegistration<?>> registrations = new ArrayList<>();
  private final BundleContext context;
  private final Sweeps sweeps;

  @Activate
  public SweepComponent(
      BundleContext context,
      @Reference Bus bus,
      @Reference SettingFiles files,
      @Reference ReportRenderer renderer) {
    this.context = context;
    Consumer<Map<String, Object>> announcer =
        state ->
            bus.publishJson(
                "lightloop/sweep/" + state.get("id") + "/state", state, Bus.Delivery.RETAINED);
    sweeps =
        new Sweeps(
            Path.of(context.getProperty("lightloop.home")),
            new Sweep.Facilities(runner, files, renderer, announcer));
  }

  @Activate
  void activate() {
    sweeps.continueUnfinished("serve".equals(context.getProperty("lightloop.mode")));
    for (Command command :
        List.of(
            Command.of(
                "sweep/start",
                request ->
                    sweeps.start(
                        request.path("file"),
                        request.settings(),
                        request.optionalText("out").map(_ -> request.path("out")))),
            Command.of(
                "sweep/resume",
                request -> sweeps.resume(new SweepFolder(request.path("folder")))))) {
      registrations.add(context.registerService(Command.class, command, null));
    }
    registrations.add(context.registerService(StatusSource.class, new UnderWay(sweeps), null));
  }

  private record UnderWay(Sweeps sweeps) implements StatusSource {
    @Override
    public String field() {
      return "sweeps";
    }

    @Override
    public Object status() {
      return sweeps.underWay();
    }
  }

  @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
  void addCommand(Command command) {
    commands.add(command);
  }

  void removeCommand(Command command) {
    commands.remove(command);
  }

  @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
  void addSource(StatusSource source) {
    sources.add(source);
  }

  void removeSource(StatusSource source) {
    sources.remove(source);
  }

  @Deactivate
  void deactivate() throws InterruptedException {
    runner.stop();
    registrations.forEach(ServiceRegistration::unregister);
    sweeps.awaitAll(Duration.ofSeconds(10));
  }
}
