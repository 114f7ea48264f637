package org.lightloop.bench;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.device.BinaryDisplay;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Camera;
import org.lightloop.api.device.Capability;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.EventSensor;
import org.lightloop.api.device.GreyDisplay;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.LightSource;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.device.PowerMeter;
import org.lightloop.api.device.VoltageSource;
import org.lightloop.api.host.BenchLease;
import org.lightloop.bench.definition.BenchEdits;

class LeaseTest extends BenchFixture {
  @Test
  void opensTheTableFirstAndClosesItLastWithTheBenchSafe() {
    try (BenchLease lease = lease()) {
      assertEquals(
          Map.of("light", new Identity("test", "A", true)),
          lease.require(List.of(new DeviceNeed("light", LightSource.class))));
      light(lease, 0.5);
      assertEquals(0.5, hardware.level);
      assertTrue(state("light").contains("\"state\":\"online\",\"detail\":\"in_use\""));
      assertEquals("1", lease.driverBundles().get("lamp"));
    }
    assertEquals(0, hardware.level);
    assertEquals("table.open", hardware.log.getFirst());
    assertEquals("table.close", hardware.log.getLast());
    assertEquals("", state("light"));
    assertEquals(List.of(), benches.status());
  }

  @Test
  void eachBenchHasOneLease() {
    BenchLease lease = lease();
    assertTrue(benches.tryLease(resolve(), this).isEmpty());
    assertTrue(benches.tryLease(resolve("name=other"), this).isPresent());
    lease.close();
    light(lease(), 0.5);
    lease.close();
    assertEquals(0.5, hardware.level);
    assertTrue(benches.tryLease(resolve(), this).isEmpty());
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.81, Double.NaN, Double.NEGATIVE_INFINITY})
  void aValueBeyondALimitNeverReachesTheDriver(double level) {
    BenchLease lease = lease();
    light(lease, 0.8);
    assertRefused(
        "level " + level + " was refused for the device 'light'", () -> light(lease, level));
    assertEquals(0, hardware.count("light.setLevel " + level));
    assertEquals(0, hardware.level);
  }

  @Test
  void everyChannelIsLimitedButTheSafeStateIsNot() {
    BenchLease lease = lease();
    Consumer<double[]> heat =
        volts ->
            lease.measure(
                FIRST,
                devices -> {
                  devices.get("heater", VoltageSource.class).setVoltages(volts);
                  return true;
                });
    assertRefused("lower limit is 1.0", () -> heat.accept(new double[] {2, 0.5}));
    double[] reused = {2, 3};
    heat.accept(reused);
    reused[0] = 99;
    lease.makeSafe();
    assertArrayEquals(new double[2], hardware.volts);
    read(lease);
    assertArrayEquals(new double[] {2, 3}, hardware.volts);
  }

  @Test
  void aLeaseInheritsNoStateFromTheLast() {
    try (BenchLease lease = lease()) {
      light(lease, 0.5);
    }
    assertEquals(0, read(lease())[0]);
  }

  @Test
  void aLimitThatGuardsNothingIsAnError() {
    BenchLease lease = lease("devices.light.limits.volts.max=1");
    assertRefused("limit on 'volts', which it does not set; it has level", () -> light(lease, 0));
  }

  @Test
  void rigsSeeCapabilitiesAndNothingElse() {
    BenchLease lease = lease();
    assertRefused(
        "only drivers", () -> lease.measure(FIRST, d -> d.get("table", Capability.class)));
    assertRefused(
        "only drivers", () -> lease.measure(FIRST, d -> d.get("unit", OpticalTable.class)));
    assertRefused("not a Camera", () -> lease.measure(FIRST, d -> d.get("light", Camera.class)));
    assertRefused(
        "its roles are unit, light, heater",
        () -> lease.require(List.of(new DeviceNeed("slm", GreyDisplay.class))));
    Camera camera = lease.measure(FIRST, d -> d.get("unit", Camera.class));
    assertFalse(camera instanceof Device || camera instanceof PowerMeter);
    assertThrows(IllegalStateException.class, camera::size);
  }

  @Test
  void aTableCannotHideInAnotherRole() {
    BenchLease lease = lease("devices.spy.driver=optics");
    assertRefused(
        "the role 'table'", () -> lease.require(List.of(new DeviceNeed("spy", Capability.class))));
  }

  @Test
  void framesAreNotCopied() {
    BitFrame frame = BitFrame.dark(Hardware.SIZE);
    List<BitFrame> spikes =
        lease()
            .measure(
                FIRST,
                devices -> {
                  devices.get("unit", BinaryDisplay.class).play(FIRST, List.of(frame));
                  return devices.get("unit", EventSensor.class).readSpikes(FIRST);
                });
    assertSame(frame, spikes.getFirst());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          devices.light.driver=laser | no installed bundle has the driver 'laser'
          devices.light.serail=B | nearest known key is 'devices.light.serial'
          devices.light.dedline=1s | nearest known key is 'devices.light.deadline'
          devices.light.deadline=5 | a time with its unit
          devices.light.limits.power.max=1 | unknown key 'devices.light.limits.power.max'
          devices.light.limits.level.min=0.9 | is above its max
          devices.light.limits.level.max=NaN | must be a number
          devices.slm.serial=B | 'devices.slm.driver' is missing
          devices.a/b.driver=lamp | cannot name a device
          devices.table.agent=pc | the table stays on the controller
          devices.slm=lamp | ROLE: {driver: NAME}
          name=../lab | cannot name a bench
          version=2 | for a newer Lightloop
          sed=3 | nearest known key is 'seed'
          """)
  void aWrongDefinitionIsRefusedWithoutTouchingADevice(String override, String message) {
    assertRefused(message, () -> resolve(override));
    assertEquals(List.of(), hardware.log);
  }

  @Test
  void aResolvedDefinitionIsWholeAndResolvesToItself() {
    Map<String, String> whole = BenchEdits.textsOf(resolve("seed=4"));
    assertEquals("A", whole.get("devices.light.serial"));
    assertEquals("4", whole.get("seed"));
    assertFalse(whole.containsKey("file"));
    assertEquals(whole, BenchEdits.textsOf(benches.resolve(resolve("seed=4"))));
  }
}
