package org.lightloop.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.lightloop.api.control.Request;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.LightSource;
import org.lightloop.api.host.BenchLease;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.bench.definition.BenchEdits;
import org.lightloop.bench.yaml.YamlFiles;
import org.lightloop.testkit.Eventually;

class ReconfigurationTest extends BenchFixture implements BenchStore {
  private final Map<String, SettingTree> stored = new HashMap<>();
  private boolean diskFull;

  @Override
  public Map<String, SettingTree> load() {
    return stored;
  }

  @Override
  public void save(String name, Optional<SettingTree> definition) {
    if (diskFull) {
      throw new UncheckedIOException(new IOException("no space left"));
    }
    stored.compute(name, (_, _) -> definition.orElse(null));
  }

  @Test
  void anAppliedBenchIsOpenAndOutlivesARestart() {
    apply();
    assertTrue(state("light").contains("\"detail\":\"safe\""));
    benches.close();
    assertTrue(state("light").contains("shutdown"));
    benches = new BenchRegistry(new YamlFiles(), drivers, link());
    new Reconfiguration(benches, this).load(true);
    Eventually.holds("reopening", () -> state("light").contains("\"detail\":\"safe\""));
    assertTrue(command("bench/list", Map.of()).toString().contains("devices.light.driver=lamp"));
    command("bench/remove", Map.of("name", "lab"));
    assertEquals(Map.of(), stored);
    assertEquals("table.close", hardware.log.getLast());
    assertEquals("", state("light"));
  }

  @Test
  void aRefusedChangeChangesNothing() {
    apply();
    Map<String, String> before = BenchEdits.textsOf(stored.get("lab"));
    assertRefused("unknown key", () -> configure("light", "serail=B"));
    assertRefused("limit on 'volts'", () -> configure("light", "limits.volts.max=1"));
    assertRefused("no device in the role 'slm'", () -> remove("slm"));
    assertRefused("there is lab", () -> command("bench/remove", Map.of("name", "lap")));
    diskFull = true;
    assertThrows(UncheckedIOException.class, () -> configure("light", "serial=B"));
    assertEquals(before, BenchEdits.textsOf(stored.get("lab")));
    assertEquals(
        "A",
        byName()
            .require(List.of(new DeviceNeed("light", LightSource.class)))
            .get("light")
            .serial());
  }

  @Test
  void aLeasedBenchIsChangedUnderItsRun() {
    apply();
    BenchLease lease = byName();
    light(lease, 0.5);
    configure("light", "serial=B");
    assertEquals(0.5, read(lease)[0]);
    assertEquals(List.of("light went from A to B"), told);
    assertEquals(1, hardware.count("table.open"));
    assertRefused(
        "which the run on it needs", () -> configure("light", "driver=unit", "limits.level.max="));
    remove("light");
    assertEquals(0, hardware.level);
    var reading = inBackground(() -> read(lease));
    awaitTold("waiting: the bench 'lab' has no device in the role 'light'");
    configure("light", "driver=lamp", "serial=B");
    assertEquals(0.5, reading.join()[0]);
  }

  @Test
  void aTightenedLimitHoldsAtOnce() {
    apply();
    BenchLease lease = byName();
    light(lease, 0.5);
    configure("light", "limits.level.max=0.3");
    assertEquals(0, hardware.level);
    assertRefused("upper limit is 0.3", () -> read(lease));
    assertEquals(0, hardware.level);
  }

  @Test
  void anExperimentNeitherLoosensNorKeepsAnything() {
    apply();
    try (BenchLease lease =
        lease("devices.light.limits.level.max=1", "devices.other.driver=lamp", "seed=9")) {
      assertTrue(benches.tryLease(benches.resolve(SettingTree.parse("name=lab")), this).isEmpty());
      assertRefused("upper limit is 0.8", () -> light(lease, 0.9));
      assertRefused(
          "upper limit is 0.8",
          () ->
              lease.measure(
                  FIRST,
                  devices -> {
                    devices.get("other", LightSource.class).setLevel(0.9);
                    return true;
                  }));
      assertEquals(9, hardware.contexts.get("table").seed());
    }
    Eventually.holds("the configured bench", () -> hardware.contexts.get("table").seed() == 1);
    assertEquals("", state("other"));
    assertEquals("1", stored.get("lab").get("seed").orElseThrow().text());
  }

  @Test
  void aQueuedRunGetsTheBenchAsItIsNowWithItsOwnOverrides() {
    apply();
    SettingTree queued = benches.resolve(SettingTree.parse("name=lab", "seed=5"));
    configure("light", "serial=B");
    BenchLease lease = benches.tryLease(benches.resolve(queued), this).orElseThrow();
    assertEquals(
        "B",
        lease.require(List.of(new DeviceNeed("light", LightSource.class))).get("light").serial());
    assertEquals(5, hardware.contexts.get("light").seed());
  }

  @Test
  void aRunsOwnBenchIsChangedForThatRunAlone() {
    BenchLease lease = lease();
    light(lease, 0.5);
    configure("light", "serial=B");
    read(lease);
    assertTrue(wasTold("light went from A to B"));
    assertEquals(Map.of(), stored);
  }

  private BenchLease byName() {
    return benches.tryLease(benches.resolve(SettingTree.parse("name=lab")), this).orElseThrow();
  }

  private void apply() {
    command("bench/apply", Map.of("file", file.toString()));
  }

  private void configure(String role, String... set) {
    command("device/configure", Map.of("bench", "lab", "role", role, "set", List.of(set)));
  }

  private void remove(String role) {
    command("device/remove", Map.of("bench", "lab", "role", role));
  }

  private Object command(String name, Map<String, ?> fields) {
    return new Reconfiguration(benches, this)
        .commands().stream()
            .filter(command -> command.name().equals(name))
            .findFirst()
            .orElseThrow()
            .execute(new Request(fields));
  }
}
