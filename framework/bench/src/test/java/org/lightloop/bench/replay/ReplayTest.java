package org.lightloop.bench.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.LightSource;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.PowerMeter;
import org.lightloop.api.host.BenchLease;
import org.lightloop.api.host.BenchListener;
import org.lightloop.api.host.Benches;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.bench.device.Proxies;

class ReplayTest {
  private static final List<DeviceNeed> NEEDS = List.of(new DeviceNeed("meter", PowerMeter.class));
  private static final BenchListener SILENT = Proxies.of(BenchListener.class, (_, _, _) -> null);

  @TempDir Path folder;
  private Path file;
  private int readings;
  private final Benches benches =
      new RecordedBenches(
          Proxies.of(
              Benches.class,
              (_, method, arguments) ->
                  method.getName().equals("resolve") ? arguments[0] : Optional.of(realLease())));

  @BeforeEach
  void choose() {
    file = folder.resolve("run.recording");
  }

  /** Like hardware, it never gives the same reading twice. Each first attempt is discarded. */
  @SuppressWarnings("unchecked")
  private BenchLease realLease() {
    Devices devices =
        Proxies.of(
            Devices.class,
            (_, _, wanted) ->
                Proxies.of(
                    (Class<?>) wanted[1],
                    (_, method, _) ->
                        method.getName().equals("readWatts")
                            ? new double[] {0.1 * ++readings}
                            : null));
    return Proxies.of(
        BenchLease.class,
        (_, method, arguments) ->
            switch (method.getName()) {
              case "require" -> Map.of("meter", new Identity("meter", "7", true));
              case "measure" -> {
                ((Function<Devices, ?>) arguments[1]).apply(devices);
                yield ((Function<Devices, ?>) arguments[1]).apply(devices);
              }
              default -> null;
            });
  }

  private SettingTree resolve(String key) {
    return benches.resolve(SettingTree.parse("name=lab", key + "=" + file));
  }

  private double measure(SettingTree bench, long id, double level) {
    Measurement measurement = new Measurement(Measurement.Purpose.RUN, id, 0, 0);
    try (BenchLease lease = benches.tryLease(bench, SILENT).orElseThrow()) {
      assertTrue(lease.require(NEEDS).get("meter").simulated());
      return lease.measure(
          measurement,
          devices -> {
            devices.get("light", LightSource.class).setLevel(level);
            return devices.get("meter", PowerMeter.class).readWatts(measurement)[0];
          });
    }
  }

  private static void assertRefused(String cause, Executable action) {
    String message = assertThrows(BadInputException.class, action).getMessage();
    assertTrue(message.contains(cause), message);
  }

  @Test
  void servesTheLastCompletedTakeAndRefusesAnythingElse() {
    SettingTree recorded = resolve("record");
    measure(recorded, 0, 0.5);
    double repeated = measure(benches.resolve(recorded), 0, 0.5);
    double other = measure(recorded, 0, 0.25);
    SettingTree replay = resolve("replay");
    assertEquals(repeated, measure(replay, 0, 0.5));
    assertEquals(other, measure(replay, 0, 0.25));
    assertEquals(Set.of("table", "meter"), replay.section("devices").children());
    assertRefused("run measurement 1: it was never made", () -> measure(replay, 1, 0.5));
    assertRefused("light.setLevel is not the recorded one", () -> measure(replay, 0, 0.75));
  }

  @Test
  void goesOnAfterAnEntryThatWasCutShort() throws IOException {
    SettingTree recorded = resolve("record");
    double first = measure(recorded, 0, 1);
    measure(recorded, 1, 1);
    byte[] bytes = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(bytes, bytes.length - 5));
    assertRefused("never made", () -> measure(resolve("replay"), 1, 1));
    double second = measure(recorded, 1, 1);
    assertEquals(first, measure(resolve("replay"), 0, 1));
    assertEquals(second, measure(resolve("replay"), 1, 1));
  }

  @Test
  void neverWritesOverAnotherRunsRecording() {
    SettingTree queued = resolve("record");
    measure(resolve("record"), 0, 1);
    assertRefused("exists already", () -> resolve("record"));
    assertRefused("another run", () -> measure(queued, 0, 1));
  }

  @ParameterizedTest
  @CsvSource({"0,is not a recording", "23,newer Lightloop", "30,is damaged", "-1,is damaged"})
  void namesWhatIsWrongWithAFile(int position, String cause) throws IOException {
    assertRefused("does not exist", () -> resolve("replay"));
    measure(resolve("record"), 0, 1);
    byte[] bytes = Files.readAllBytes(file);
    bytes[Math.floorMod(position, bytes.length)]++;
    Files.write(file, bytes);
    assertRefused(cause, () -> measure(resolve("replay"), 0, 1));
  }
}
