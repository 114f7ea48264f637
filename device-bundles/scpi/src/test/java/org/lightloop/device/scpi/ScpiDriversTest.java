package org.lightloop.device.scpi;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.LightSource;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.PowerMeter;
import org.lightloop.api.device.VoltageSource;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.testkit.Eventually;
import org.lightloop.testkit.device.BenchContext;
import org.lightloop.testkit.device.Wire;

/** Everything here runs under a locale that writes decimal commas. */
class ScpiDriversTest {
  private static final Measurement NOW = new Measurement(Measurement.Purpose.RUN, 0, 0, 0);
  private static final String READ = "MEAS:POW?";

  private final Locale usual = Locale.getDefault();
  private final ScpiStandIn standIn = new ScpiStandIn();
  private final Wire wire = new Wire(standIn);
  private final List<Device> opened = new ArrayList<>();

  @BeforeEach
  void writeCommas() {
    Locale.setDefault(Locale.GERMANY);
  }

  @AfterEach
  void close() {
    Locale.setDefault(usual);
    opened.forEach(Device::close);
    wire.close();
  }

  @Test
  void aMeterLeftInDbmReadsWatts() {
    PowerMeter meter = meter("tcp", "wavelength=1550.5nm", "model=pm100-read");
    assertArrayEquals(new double[] {1.25e-3}, meter.readWatts(NOW));
    assertEquals("1550.5", standIn.state.get("SENS:CORR:WAV"));
    assertEquals(new Identity("Thorlabs PM100D", "P0012345", false), opened.getFirst().identity());

    // This one cannot be set to watts, and names its unit only when it is asked something else.
    StringBuilder late = new StringBuilder();
    standIn.mangle =
        (query, answer) -> {
          String sent = query.endsWith("UNIT?") ? "" : late + answer + "\n";
          late.replace(0, late.length(), sent.isEmpty() ? answer + "\n" : "");
          return List.of(sent);
        };
    PowerMeter stubborn =
        reopened(
            () -> standIn.state.put("SENS:POW:UNIT", "DBM"), "commands.unit.set=BOGUS {value}");
    assertEquals(1.25e-3, stubborn.readWatts(NOW)[0], 1e-10);
    PowerMeter plain = reopened(() -> standIn.state.remove("SENS:POW:UNIT"));
    assertEquals(1.25e-3, plain.readWatts(NOW)[0]);
  }

  @Test
  void aMeterThatRestartsIsSetUpAgain() {
    PowerMeter meter = meter("tcp", "wavelength=1550nm");
    wire.unplug();
    assertThrows(DeviceException.class, () -> meter.readWatts(NOW));
    standIn.state.putAll(Map.of("SENS:POW:UNIT", "DBM", "SENS:CORR:WAV", "633"));
    wire.restore();
    assertArrayEquals(new double[] {1.25e-3}, meter.readWatts(NOW));
    assertEquals("1550", standIn.state.get("SENS:CORR:WAV"));
  }

  @Test
  void aLightWhoseLevelOneIsAnotherPowerIsAnotherSetUp() {
    assertNotEquals(
        identity(new LaserDriver(), "model=santec-tsl", "full_milliwatts=1"),
        identity(new LaserDriver(), "model=santec-tsl", "full_milliwatts=2"));
    assertNotEquals(
        identity(new LedDriver(), "model=keithley-2260b", "amps=1", "volts.max=1"),
        identity(new LedDriver(), "model=keithley-2260b", "amps=1", "volts.max=2"));
  }

  @Test
  void severalMetersAreTheChannelsOfOneDevice() {
    ScpiStandIn second = new ScpiStandIn();
    second.watts = 7e-6;
    try (Wire other = new Wire(second)) {
      String both = ScpiStandIn.address(other, "tcp") + "," + ScpiStandIn.address(wire, "tcp");
      assertArrayEquals(
          new double[] {7e-6, 1.25e-3}, meter("tcp", "address=" + both).readWatts(NOW));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"tcp", "serial"})
  void noDamagedAnswerBecomesAReading(String scheme) {
    PowerMeter meter = meter(scheme);
    SplittableRandom random = new SplittableRandom(7);
    for (int round = 0; round < 150; round++) {
      standIn.watts = random.nextInt(1, 1000) * 1e-6;
      int kind = round % 6;
      int at = random.nextInt(1, 12);
      char noise = "\0\t\177\377,;#x".charAt(random.nextInt(8));
      damage(
          answer ->
              switch (kind) {
                case 0 -> List.of(answer.substring(0, at), answer.substring(at), "\r", "\n");
                case 1 -> List.of(answer.substring(0, at) + "\n", answer.substring(at) + "\n");
                case 2 ->
                    List.of(answer.substring(0, at - 1) + noise + answer.substring(at) + "\n");
                case 3 -> List.of("+9.99000000E-01\n", answer + "\n");
                case 4 -> List.of(answer.replace('.', ',') + "\n");
                default ->
                    List.of(
                        List.of("9.9E37", "-9.9E+37", "9.91E37", "NaN", "1e999", "").get(at % 6)
                            + "\n");
              });
      if (kind != 0) {
        assertThrows(
            DeviceException.class, () -> meter.readWatts(NOW), "damage " + kind + " at " + at);
        standIn.watts /= 2;
      }
      assertEquals(standIn.watts, meter.readWatts(NOW)[0], 1e-12);
    }
  }

  /** On a serial line, late answers outlive the connection, even those to an earlier recovery. */
  @Test
  void lateAnswersAreNotPairedWithLaterQueries() {
    PowerMeter meter = meter("serial", "line.timeout=1min");
    StringBuilder late = new StringBuilder();
    damage(answer -> List.of("garbled\n"));
    assertThrows(DeviceException.class, () -> meter.readWatts(NOW));
    late.append(ScpiStandIn.NAME + "\n0,\"No error\"\n+5.0E-01\n0,\"No error\"\n");
    standIn.mangle =
        (_, answer) -> {
          String sent = late + answer + "\n";
          late.setLength(0);
          return List.of(sent);
        };
    assertEquals(1.25e-3, meter.readWatts(NOW)[0]);
  }

  @Test
  void aLineWithoutItsEndIsNoReading() {
    PowerMeter meter = meter("tcp", "line.timeout=1s");
    damage(answer -> List.of(answer.substring(0, 5)));
    assertTrue(
        assertThrows(DeviceException.class, () -> meter.readWatts(NOW))
            .getMessage()
            .contains("no answer to"));
    standIn.name = "Thorlabs,PM100D,OTHER,1";
    assertTrue(
        assertThrows(DeviceException.class, () -> meter.readWatts(NOW))
            .getMessage()
            .contains("OTHER"));
  }

  @Test
  void aLaserComesOnLastAndNotAtAllIfItsPowerIsRefused() {
    LightSource laser =
        (LightSource)
            open(
                new LaserDriver(),
                "tcp",
                "model=santec-tsl",
                "full_milliwatts=40",
                "wavelength=1550.12nm",
                "settle=0s");
    assertEquals(List.of(), commands());
    assertTrue(
        assertThrows(DeviceException.class, () -> laser.setLevel(1)).getMessage().contains("-222"));
    assertFalse(standIn.isOn("POW:STAT"));
    laser.setLevel(0.05);
    assertEquals(
        List.of("POW:UNIT 0", "WAV 1550.12NM", "POW 16.02", "POW:UNIT 0", "POW 3.01", "POW:STAT 1"),
        commands());
    assertThrows(BadInputException.class, () -> laser.setLevel(1.01));
  }

  @Test
  void aLaserThatCannotBeHeardIsStillToldToGoOff() {
    LightSource laser =
        (LightSource)
            open(new LaserDriver(), "tcp", "model=santec-tsl", "full_milliwatts=1", "settle=0s");
    laser.setLevel(1);
    standIn.name = "Another,unit,1,1";
    standIn.mangle = (_, answer) -> List.of(answer.equals(standIn.name) ? answer + "\n" : "?\n");
    assertThrows(DeviceException.class, () -> laser.setLevel(0.5));
    assertThrows(DeviceException.class, () -> laser.setLevel(0));
    Eventually.holds("the laser is off", () -> !standIn.isOn("POW:STAT"));
  }

  @Test
  void aSupplyStartsFromZeroRampsAndKeepsToItsLimits() {
    VoltageSource supply = supply("volts.ramp=25");
    assertThrows(BadInputException.class, () -> supply.setVoltages(new double[] {5.01}));
    assertEquals(List.of(), commands());
    supply.setVoltages(new double[] {1.5});
    supply.setVoltages(new double[] {0});
    assertEquals(
        List.of(
            "CURR 0.25",
            "VOLT 0",
            "OUTP 1",
            "VOLT 0.5",
            "VOLT 1",
            "VOLT 1.5",
            "VOLT 1",
            "VOLT 0.5",
            "VOLT 0",
            "OUTP 0"),
        commands());
  }

  @Test
  void aSupplyAtItsCurrentLimitIsAFault() {
    standIn.supplyCeiling = 0.4;
    VoltageSource supply = supply("line.timeout=1s");
    assertTrue(
        assertThrows(DeviceException.class, () -> supply.setVoltages(new double[] {2}))
            .getMessage()
            .contains("current limit"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "address=meter",
        "address=tcp://",
        "address=tcp://a:99999",
        "address=tcp://a:x",
        "address=",
        "channels=1,2",
        "commands.read=A?\nB",
        "commands.unit.set=UNIT"
      })
  void wrongSettingsAreBadInput(String setting) {
    assertThrows(BadInputException.class, () -> meter("tcp", setting));
    assertEquals(List.of(), standIn.heard);
  }

  @Test
  void anOrdinaryFileIsNotWrittenTo(@TempDir Path folder) throws IOException {
    Path notes = Files.writeString(folder.resolve("notes"), "kept");
    assertThrows(BadInputException.class, () -> meter("tcp", "address=usbtmc://" + notes));
    assertEquals("kept", Files.readString(notes));
  }

  @Test
  void numbersSurviveBothWaysAndNoOtherTextIsOne() {
    SplittableRandom random = new SplittableRandom(3);
    for (int i = 0; i < 5000; i++) {
      double value = random.nextGaussian() * Math.pow(10, random.nextInt(-15, 15));
      assertEquals(value, Answers.number(Answers.text(value)), Math.abs(value) * 1e-8);
      assertEquals(value, Answers.number(Double.toString(value)));
      String text =
          random
              .ints(random.nextInt(7), 0, 19)
              .mapToObj(c -> "0123456789+-.eEdfx,".substring(c, c + 1))
              .collect(Collectors.joining());
      try {
        double parsed = Answers.number(text);
        assertEquals(new BigDecimal(text).doubleValue(), parsed, 0.0 + Double.MIN_VALUE, text);
      } catch (DeviceException refused) {
        assertFalse(text.matches("-?\\d+(\\.\\d+)?"), text);
      }
    }
    assertEquals(-113, Answers.errorCode("-113,\"Undefined header;BOGUS?\""));
    assertThrows(DeviceException.class, () -> Answers.errorCode("0,5"));
  }

  /** Damages the next reading's answer only. */
  private void damage(Function<String, List<String>> pieces) {
    AtomicBoolean done = new AtomicBoolean();
    standIn.mangle =
        (query, answer) ->
            query.equals(READ) && !done.getAndSet(true)
                ? pieces.apply(answer)
                : List.of(answer + "\n");
  }

  private Identity identity(Driver<?> driver, String... settings) {
    open(driver, "tcp", settings);
    try (Device device = opened.removeLast()) {
      return device.identity();
    }
  }

  private List<String> commands() {
    return standIn.heard.stream().filter(line -> !line.contains("?")).toList();
  }

  private PowerMeter reopened(Runnable meanwhile, String... settings) {
    opened.removeLast().close();
    meanwhile.run();
    return meter("tcp", settings);
  }

  private PowerMeter meter(String scheme, String... settings) {
    return (PowerMeter) open(new PowerMeterDriver(), scheme, settings);
  }

  private VoltageSource supply(String setting) {
    return (VoltageSource)
        open(
            new SupplyDriver(), "tcp", "model=keithley-2260b", "volts.max=5", "amps=0.25", setting);
  }

  private <S extends Record> Device open(Driver<S> driver, String scheme, String... settings) {
    SettingTree tree =
        SettingTree.parse("address=" + ScpiStandIn.address(wire, scheme), "line.timeout=1min")
            .with(SettingTree.parse(settings));
    opened.add(
        driver.open(
            tree.bind(driver.settingsType()), new BenchContext("device", Optional.empty())));
    return opened.getLast();
  }
}
