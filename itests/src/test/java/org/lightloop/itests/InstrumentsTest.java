package org.lightloop.itests;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.BadInputException;
import org.lightloop.itests.harness.Product;
import org.lightloop.testkit.device.Wire;

/** The wired drivers inside a controller that writes decimal commas. */
class InstrumentsTest {
  private static final String NAME = "Maker,Model,S1,1.0";

  @TempDir static Path folder;
  private static Product product;

  private final List<String> commands = new CopyOnWriteArrayList<>();

  @BeforeAll
  static void serve() {
    product =
        new Product(folder)
            .environment("JAVA_TOOL_OPTIONS", "-Duser.language=de -Duser.country=DE");
    product.serve();
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  @Test
  void aProbePrintsAMetersIdentityAndWatts() {
    try (Wire wire = new Wire(this::answer)) {
      String address = "address=tcp://127.0.0.1:" + wire.port();
      JsonNode probed =
          product
              .run("device", "probe", "scpi-power-meter", "--set", address, "--json")
              .expect(0)
              .json();
      assertEquals(NAME, probed.path("identity").asText());
      assertEquals(1.25e-3, probed.path("reading").doubleValue());

      wire.stall();
      String late =
          assertThrows(
                  RuntimeException.class,
                  () -> probe("scpi-power-meter", address, "deadline=200ms", "line.timeout=1min"))
              .getMessage();
      assertTrue(late.contains("deadline"), late);
    }
  }

  @Test
  void aProbeRefusesWrongSettingsAndReachesEveryKindOfDriver() {
    assertThrows(BadInputException.class, () -> probe("scpi-power-meter"));
    assertThrows(BadInputException.class, () -> probe("scpi-power-meter", "adress=x"));
    assertThrows(BadInputException.class, () -> probe("no-such-driver"));
    String absent = folder.resolve("absent").toString();
    assertTrue(
        assertThrows(
                RuntimeException.class,
                () -> probe("ad5370", "spi.device=" + absent, "reference=3", "volts.max=1"))
            .getMessage()
            .contains("no such device"));
    assertTrue(
        assertThrows(RuntimeException.class, () -> probe("kdc101", "port=" + absent, "stage=z8"))
            .getMessage()
            .contains("no serial port"));
    JsonNode simulated =
        product.call(
            "device/probe",
            Map.of(
                "driver",
                "sim-photodetectors",
                "role",
                "detectors",
                "set",
                List.of("table.driver=sim-chip-table")));
    assertEquals(4, simulated.path("reading").size());
  }

  @Test
  void aSerialLaserOutlivesUpdatesOfItsBundleAndIsProbedOnlyWhenFree() throws IOException {
    try (Wire wire = new Wire(this::answer)) {
      String[] laser = {
        "address=serial://" + wire.terminal(), "model=santec-tsl", "full_milliwatts=1"
      };
      assertEquals("off", probe("scpi-laser", laser).path("reading").asText());
      assertEquals(
          List.of(), commands.stream().filter(command -> !command.startsWith("*ESE")).toList());

      Files.writeString(
          folder.resolve("lab.yaml"), "name: lab\ndevices:\n  table: {driver: sim-chip-table}\n");
      product.call("bench/apply", Map.of("file", "lab.yaml"));
      product
          .run(
              "device",
              "configure",
              "lab",
              "laser",
              "--set",
              "driver=scpi-laser",
              "--set",
              laser[0],
              "--set",
              laser[1],
              "--set",
              laser[2])
          .expect(0);
      for (int update = 0; update < 3; update++) {
        commands.clear();
        product.call("bundle/update", Map.of("name", "org.lightloop.device.scpi"));
        assertEquals(
            "safe", product.call("bench/list", Map.of()).at("/0/devices/1/detail").asText());
        assertTrue(commands.contains("POW:STAT 0"), commands::toString);
      }
      assertThrows(BadInputException.class, () -> probe("scpi-laser", laser));
      product.call("device/remove", Map.of("bench", "lab", "role", "laser"));
      assertEquals(NAME, probe("scpi-laser", laser).path("identity").asText());
    }
  }

  private static JsonNode probe(String driver, String... settings) {
    return product.call("device/probe", Map.of("driver", driver, "set", List.of(settings)));
  }

  /** An instrument that reads back whatever it was set to. */
  private void answer(InputStream in, OutputStream out) throws IOException {
    Map<String, String> answers =
        new HashMap<>(
            Map.of(
                "*IDN?",
                NAME,
                "SYST:ERR?",
                "0,\"No error\"",
                "MEAS:POW?",
                "1.25E-03",
                "POW:STAT?",
                "0"));
    BufferedReader lines = new BufferedReader(new InputStreamReader(in, US_ASCII));
    for (String line; (line = lines.readLine()) != null; ) {
      String[] words = line.split(" ", 2);
      if (words.length == 2) {
        commands.add(line);
        answers.put(words[0] + "?", words[1]);
      } else {
        out.write((answers.get(line) + "\r\n").getBytes(US_ASCII));
      }
    }
  }
}
