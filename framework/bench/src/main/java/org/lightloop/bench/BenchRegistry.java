package org.lightloop.bench;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.lightloop.api.host.Audience;
import org.lightloop.api.host.BenchLease;
import org.lightloop.api.host.BenchListener;
import org.lightloop.api.host.Benches;
import org.lightloop.api.host.SettingFiles;
import org.lightloop.api.host.StatusSource;
import org.lightloop.api.host.SwapParticipant;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.bench.definition.BenchDefinition;
import org.lightloop.bench.definition.DeviceDefinition;
import org.lightloop.bench.device.Connection;
import org.lightloop.bench.device.DeviceSlot;
import org.lightloop.bench.device.DeviceStatus;
import org.lightloop.bench.device.DeviceStatus.Detail;
import org.lightloop.bench.device.Drivers;
import org.lightloop.bench.device.Fault;
import org.lightloop.bench.device.JointHold;
import org.lightloop.bench.device.Surroundings;
import org.lightloop.bench.device.Threads;
import org.lightloop.bench.remote.AgentLinks;
import org.lightloop.bench.wire.BusLink;

/** The benches of one controller. */
public final class BenchRegistry implements Benches, SwapParticipant, StatusSource, AutoCloseable {
  private final Drivers drivers;
  private final BusLink bus;
  private final BenchSections sections;
  private final AgentLinks agents;
  private final Map<String, Bench> benches = new ConcurrentSkipListMap<>();
  private final Map<String, Lease> leases = new ConcurrentHashMap<>();
  private final ScheduledExecutorService clock = Threads.serial("bench-clock");
  private final Drivers.Listener driverChanges = new DriverChanges();
  private final Audience audience = new Audience();
  private volatile boolean swapping;
  private volatile boolean closed;

  public BenchRegistry(SettingFiles files, Drivers drivers, BusLink bus) {
    this.drivers = drivers;
    this.bus = bus;
    sections = new BenchSections(files, drivers);
    agents = new AgentLinks(bus, () -> benches.values().forEach(Bench::changed));
    drivers.listen(driverChanges);
    clock.scheduleWithFixedDelay(
        () -> benches.values().forEach(Bench::tick), 1, 1, TimeUnit.SECONDS);
  }

  @Override
  public SettingTree resolve(SettingTree section) {
    Map<String, BenchPlan> configured = new TreeMap<>();
    benches.values().stream()
        .filter(bench -> bench.plan().configured().isPresent())
        .forEach(bench -> configured.put(bench.name(), bench.plan()));
    return sections.resolve(section, configured);
  }

  @Override
  public Optional<BenchLease> tryLease(SettingTree definition, BenchListener listener) {
    String name = BenchDefinition.parse(definition.without(BenchPlan.OVERRIDES)).name();
    Bench bench = bench(name);
    if (closed || !bench.plan().tryLease(definition)) {
      return Optional.empty();
    }
    Lease lease = new Lease(bench, listener, () -> leases.remove(name));
    leases.put(name, lease);
    return Optional.of(lease);
  }

  @Override
  public int order() {
    return 20;
  }

  @Override
  public Hold hold(Set<String> symbolicNames) {
    swapping = true;
    Predicate<DeviceSlot> isSwapped =
        slot ->
            slot.definition().agent().isEmpty()
                && drivers.comesFrom(slot.definition().driver(), symbolicNames);
    List<Hold> holds =
        benches.values().stream()
            .filter(bench -> bench.devices().all().stream().anyMatch(isSwapped))
            .<Hold>map(bench -> new BenchSwap(bench, isSwapped, () -> requireNeedsMet(bench)))
            .toList();
    return new JointHold(holds, this::endSwap);
  }

  @Override
  public String field() {
    return "benches";
  }

  @Override
  public List<Map<String, Object>> status() {
    return inUse().map(BenchRegistry::describe).toList();
  }

  /** Makes every bench safe and closes its devices. A hung one delays no other. */
  @Override
  public void close() {
    closed = true;
    drivers.forget(driverChanges);
    clock.shutdownNow();
    try (var stopping = Executors.newThreadPerTaskExecutor(Threads.named("bench-stop"))) {
      benches.values().forEach(bench -> stopping.execute(bench::stop));
    }
    agents.close();
  }

  Bench bench(String name) {
    return benches.computeIfAbsent(
        name, _ -> new Bench(name, this::open, bus, audience, () -> swapping));
  }

  /** The benches that are configured or leased. */
  Stream<Bench> inUse() {
    return benches.values().stream()
        .filter(b -> b.plan().configured().isPresent() || b.plan().leased().isPresent());
  }

  Audience audience() {
    return audience;
  }

  BenchSections sections() {
    return sections;
  }

  void requireNeedsMet(Bench bench) {
    Optional.ofNullable(leases.get(bench.name())).ifPresent(l -> l.needs().requireStillMet());
  }

  static Map<String, Object> describe(Bench bench) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("name", bench.name());
    fields.put("configured", bench.plan().configured().isPresent());
    fields.put("leased", bench.plan().leased().isPresent());
    fields.put("devices", bench.devices().all().stream().map(BenchRegistry::describe).toList());
    return fields;
  }

  static Map<String, Object> describe(DeviceSlot slot) {
    Map<String, Object> device = new LinkedHashMap<>();
    device.put("role", slot.role());
    device.put("driver", slot.definition().driver());
    slot.definition().agent().ifPresent(agent -> device.put("agent", agent));
    device.putAll(slot.trouble().map(Fault::status).orElse(slot.status()).toJson());
    return device;
  }

  private Connection open(DeviceDefinition device, Surroundings surroundings) {
    return (device.agent().isPresent() ? agents : drivers).open(device, surroundings);
  }

  private void endSwap() {
    swapping = false;
    for (Bench bench : benches.values()) {
      // Rigs run on this thread too, so any plug-in may have left something in it.
      bench.devices().thread().retire();
      bench.changed();
    }
  }

  private final class DriverChanges implements Drivers.Listener {
    @Override
    public void arrived(String driver) {
      benches.values().forEach(Bench::changed);
    }

    @Override
    public void leaving(String driver, String bundle) {
      Predicate<DeviceSlot> orphaned =
          slot ->
              slot.definition().agent().isEmpty()
                  && slot.definition().driver().equals(driver)
                  && slot.connection().map(open -> open.bundle().equals(bundle)).orElse(true);
      String reason = "the driver '" + driver + "' was removed with its bundle " + bundle;
      for (Bench bench : benches.values()) {
        if (!bench.isHeld() && bench.devices().all().stream().anyMatch(orphaned)) {
          bench.takeOver(
              Duration.ZERO,
              () ->
                  bench
                      .devices()
                      .close(orphaned, _ -> new DeviceStatus(Detail.DRIVER_MISSING, reason)));
          bench.changed();
        }
      }
    }
  }
}
