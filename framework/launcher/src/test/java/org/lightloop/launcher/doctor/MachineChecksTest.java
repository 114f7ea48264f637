package org.lightloop.launcher.doctor;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.launcher.doctor.Finding.Level;

class MachineChecksTest {
  @TempDir Path folder;

  @Test
  void aHomeThatCannotBeMadeIsAProblem() throws IOException {
    Path home = Files.createFile(folder.resolve("a file")).resolve("home");
    Finding finding = new HomeChecks(home).all().getFirst();
    assertEquals(Level.PROBLEM, finding.level());
    assertTrue(finding.advice().contains("LIGHTLOOP_HOME"));
  }

  @Test
  void aHomeThatOthersCanWriteIsARisk() throws IOException {
    assertEquals(Level.OK, new HomeChecks(folder).all().getFirst().level());
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxr-x"));
    assertEquals(Level.WARNING, new HomeChecks(folder).all().getFirst().level());
  }

  @ParameterizedTest
  @CsvSource({"1000000, PROBLEM", "500000000, WARNING", "5000000000, OK"})
  void littleRoomMattersMoreTheLessThereIs(long free, Level level) {
    assertEquals(level, HomeChecks.disk(free).level());
  }

  @Test
  void namesEachInstrumentThatTheUserMayNotOpen() throws IOException {
    for (String port : List.of("ttyUSB0", "ttyACM1", "usbtmc0", "tty1")) {
      write("dev/" + port, "");
    }
    plugIn("1-2", "Acme", 7);
    write("sys/bus/usb/devices/1-2/1-2:1.0/bInterfaceClass", "ef");
    write("sys/bus/usb/devices/1-2/1-2:1.0/bInterfaceSubClass", "05");
    plugIn("1-3", "ViALUX GmbH", 12);
    plugIn("1-4", "A maker of mice", 13);

    List<Finding> findings = new DevicePermissions(folder, file -> file.endsWith("ttyACM1")).all();

    assertEquals(
        List.of(
            "you may open /dev/ttyACM1",
            "you may not open /dev/ttyUSB0",
            "you may not open /dev/usbtmc0",
            "you may not open /dev/bus/usb/001/007 (Acme)",
            "you may not open /dev/bus/usb/001/012 (ViALUX GmbH)"),
        findings.stream().map(it -> it.message().replace(folder.toString(), "")).toList());
    assertTrue(findings.get(1).advice().contains("usermod"));
    assertTrue(findings.get(2).advice().contains("KERNEL==\"usbtmc*\""));
    assertTrue(findings.getLast().advice().contains("ATTR{idVendor}==\"abcd\""));
  }

  @Test
  void aMissingLibraryIsANoteThatSaysWhatToInstall() {
    Finding missing = new VendorLibrary("mine", "libabsent.so", "the maker's kit").check();
    assertEquals(Level.NOTE, missing.level());
    assertTrue(missing.advice().contains("install the maker's kit"));
    Path present = Path.of(System.getProperty("java.home"), "lib", System.mapLibraryName("zip"));
    assertEquals(Level.OK, new VendorLibrary("mine", present.toString(), "").check().level());
  }

  private void plugIn(String place, String maker, int number) throws IOException {
    String device = "sys/bus/usb/devices/" + place + "/";
    write(device + "manufacturer", maker);
    write(device + "idVendor", "abcd");
    write(device + "busnum", "1");
    write(device + "devnum", String.valueOf(number));
  }

  private void write(String name, String line) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), line + "\n");
  }
}
