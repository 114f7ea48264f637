package org.lightloop.bench;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.LightSource;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.PowerMeter;
import org.lightloop.api.host.BenchLease;
import org.lightloop.api.host.BenchListener;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.bench.device.Drivers;
import org.lightloop.bench.wire.BusLink;
import org.lightloop.bench.yaml.YamlFiles;
import org.lightloop.testkit.Eventually;

/** A controller's benches on test hardware, and a listener that keeps what it is told. */
@Timeout(60)
public abstract class BenchFixture implements BenchListener {
  protected static final Measurement FIRST = new Measurement(Measurement.Purpose.RUN, 7, 0, 0);
  protected static final String BENCH =
      """
      name: lab
      devices:
        unit: {driver: unit}
        light: {driver: lamp, limits: {level: {max: 0.8}}}
        heater: {driver: heater, limits: {volts: {min: 1, max: 5}}}
        table: {driver: optics, serial: hidden-errors}
      """;

  protected final Hardware hardware = new Hardware();
  protected final Drivers drivers = new Drivers();
  protected final MemoryBus bus = new MemoryBus();
  protected final Map<String, Driver<?>> installed = new HashMap<>();
  protected final List<String> told = new CopyOnWriteArrayList<>();
  protected BenchRegistry benches;
  protected Path file;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    file = Files.writeString(folder.resolve("lab.yaml"), BENCH);
    List.of("lamp", "heater", "unit", "optics").forEach(name -> install(name, "1"));
    benches = new BenchRegistry(new YamlFiles(), drivers, link());
  }

  @AfterEach
  void stop() {
    hardware.before.clear();
    benches.close();
  }

  protected BusLink link() {
    BusLink link = new BusLink();
    link.attach(bus);
    return link;
  }

  /** Each driver's bundle has the driver's name. */
  protected void install(String name, String version) {
    installed.put(name, hardware.driver(name));
    drivers.add(installed.get(name), name, version);
  }

  protected void uninstall(String name) {
    drivers.remove(installed.remove(name));
  }

  protected SettingTree resolve(String... overrides) {
    return benches.resolve(SettingTree.parse("file=" + file).with(SettingTree.parse(overrides)));
  }

  protected BenchLease lease(String... overrides) {
    return benches.tryLease(resolve(overrides), this).orElseThrow();
  }

  protected static boolean light(BenchLease lease, double level) {
    return lease.measure(
        FIRST,
        devices -> {
          devices.get("light", LightSource.class).setLevel(level);
          return true;
        });
  }

  /** The light's level as the meter sees it, then the attempt's number. */
  protected static double[] read(BenchLease lease) {
    return lease.measure(FIRST, d -> d.get("unit", PowerMeter.class).readWatts(d.measurement()));
  }

  protected static <T> CompletableFuture<T> inBackground(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, task -> Thread.ofPlatform().daemon().start(task));
  }

  protected void awaitTold(String words) {
    Eventually.holds(words, () -> wasTold(words));
  }

  protected boolean wasTold(String words) {
    return told.stream().anyMatch(line -> line.contains(words));
  }

  protected String state(String role) {
    return MemoryBus.text(bus.retained.get("lightloop/bench/lab/device/" + role + "/state"));
  }

  protected static void assertRefused(String words, Runnable action) {
    String message = assertThrows(BadInputException.class, action::run).getMessage();
    assertTrue(message.contains(words), message);
  }

  @Override
  public void discarded(Measurement attempt, String reason) {
    told.add("discarded " + attempt.attempt() + ": " + reason);
  }

  @Override
  public void waiting(String reason) {
    told.add("waiting: " + reason);
  }

  @Override
  public void resumed() {
    told.add("resumed");
  }

  @Override
  public void identityChanged(String role, Identity before, Identity after) {
    told.add(role + " went from " + before.serial() + " to " + after.serial());
  }
}
