package org.lightloop.device.dac;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.VoltageSource;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.testkit.device.BenchContext;

class DacTest {
  private final SpidevStandIn ad5370 = new SpidevStandIn(true);
  private final SpidevStandIn ad5380 = new SpidevStandIn(false);
  private final List<Device> opened = new ArrayList<>();

  @AfterEach
  void close() {
    opened.forEach(Device::close);
    ad5370.close();
    ad5380.close();
  }

  @Test
  void sendsTheWordsThatTheDataSheetsGive() {
    open("channels=0,39").setVoltages(new double[] {0, 5});
    assertEquals(List.of(0xC85554, 0xEFBFFF), lastTwo(ad5370));
    open(
            new Ad5380Driver(() -> ad5380),
            "channels=0,39",
            "reference=2.5",
            "internal_reference=true")
        .setVoltages(new double[] {2.5, 5});
    assertEquals(List.of(0x00E000, 0x27FFFF), lastTwo(ad5380));
    assertEquals(0x0C1400, ad5380.written.getFirst());
  }

  @Test
  void openingReportingAndRefusingWriteNothing() {
    VoltageSource dac = open("channels=3");
    assertEquals(List.of(0.0), opened.getFirst().report().get("reading"));
    for (double volts : new double[] {5.001, -0.001, Double.NaN}) {
      assertThrows(BadInputException.class, () -> dac.setVoltages(new double[] {volts}));
    }
    assertThrows(BadInputException.class, () -> dac.setVoltages(new double[2]));
    assertThrows(BadInputException.class, () -> open("volts.max=8.1"));
    assertThrows(BadInputException.class, () -> open("channels=1,1"));
    assertEquals(List.of(), ad5370.written);
  }

  @Test
  void aRampStartsWhereAnEarlierDriverLeftTheOutput() {
    open("channels=0").setVoltages(new double[] {3});
    ad5370.written.clear();
    open("channels=0", "volts.ramp=750").setVoltages(new double[] {0});
    assertEquals(
        List.of(0xC88554, 0xC87554, 0xC86554, 0xC85554),
        ad5370.written.stream().filter(word -> word >> 22 == 3).toList());
  }

  @Test
  void twoDevicesShareAChipAndAnotherOffsetLeavesUnusedOutputsAtZero() {
    open("channels=0,1", "offset=0").setVoltages(new double[] {3, 1.5});
    open("channels=8", "offset=0").setVoltages(new double[] {0.75});
    double[] expected = new double[40];
    expected[0] = 3;
    expected[1] = 1.5;
    expected[8] = 0.75;
    assertArrayEquals(expected, ad5370.volts());
  }

  @Test
  void devicesThatShareAChipNeverGetEachOthersAnswers() {
    List<VoltageSource> both =
        List.of(open("channels=0", "settle=0s"), open("channels=8", "settle=0s"));
    assertNotEquals(opened.getFirst().identity(), opened.getLast().identity());
    List<CompletableFuture<Void>> users = new ArrayList<>();
    for (VoltageSource dac : both) {
      users.add(
          CompletableFuture.runAsync(
              () ->
                  IntStream.rangeClosed(0, 3000)
                      .forEach(step -> dac.setVoltages(new double[] {step / 1e3})),
              Thread.ofPlatform()::start));
    }
    users.forEach(CompletableFuture::join);
    assertEquals(List.of(3.0, 3.0), List.of(ad5370.volts()[0], ad5370.volts()[8]));
  }

  @Test
  void aChipThatIsAbsentOrLostPowerIsNoticed() {
    VoltageSource dac = open("channels=0", "offset=0");
    dac.setVoltages(new double[] {3});
    ad5370.reset();
    assertThrows(DeviceException.class, () -> dac.setVoltages(new double[] {3}));
    dac.setVoltages(new double[] {3});
    assertEquals(3, ad5370.volts()[0]);
    for (int line : new int[] {0, -1}) {
      ad5370.floating = line;
      assertThrows(DeviceException.class, () -> dac.setVoltages(new double[] {0}));
      assertThrows(DeviceException.class, this::open);
    }
    assertEquals(1, ad5370.descriptors.get());
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theRealCLibrarySaysWhatIsWrongWithANode(@TempDir Path folder) throws IOException {
    Map.of(
            folder.resolve("none"),
            "no such device",
            Files.createFile(folder.resolve("file")),
            "not an SPI device")
        .forEach(
            (node, reason) -> {
              String message =
                  assertThrows(
                          DeviceException.class,
                          () -> open(new Ad5370Driver(), "spi.device=" + node))
                      .getMessage();
              assertTrue(message.contains(reason), message);
            });
  }

  private static List<Integer> lastTwo(SpidevStandIn spidev) {
    return spidev.written.subList(spidev.written.size() - 2, spidev.written.size());
  }

  private VoltageSource open(String... settings) {
    return open(new Ad5370Driver(() -> ad5370), settings);
  }

  private <S extends Record> VoltageSource open(Driver<S> driver, String... settings) {
    SettingTree tree =
        SettingTree.parse("spi.device=/dev/spidev0.0", "reference=3", "volts.max=5")
            .with(SettingTree.parse(settings));
    opened.add(
        driver.open(tree.bind(driver.settingsType()), new BenchContext("dac", Optional.empty())));
    return (VoltageSource) opened.getLast();
  }
}
