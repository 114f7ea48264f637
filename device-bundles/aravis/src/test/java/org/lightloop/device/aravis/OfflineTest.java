package org.lightloop.device.aravis;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.MemorySegment;
import java.util.HexFormat;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.MissingSoftwareException;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.testkit.device.BenchContext;

/** What needs no camera, and reaches no network. */
class OfflineTest {
  @ParameterizedTest
  @CsvSource({
    "line=Line1,none is searched for",
    "usb.serial=1,none is searched for",
    "address=255.255.255.255,one camera's",
    "address=0.0.0.0,one camera's",
    "address=camera.lab,one camera's",
    "address=127.0.0.300,one camera's",
    "address=127.0.0.1 format=mono16,needs 'sensor_bits'",
    "address=127.0.0.1 features=[Gain],Name=Value"
  })
  void refusesSettings(String settings, String words) {
    SettingTree tree = SettingTree.parse(settings.split(" "));
    String message =
        assertThrows(BadInputException.class, () -> tree.bind(AravisSettings.class)).getMessage();
    assertTrue(message.contains(words), message);
  }

  @Test
  void aMissingLibraryNamesItsPackage() {
    AravisSettings settings =
        SettingTree.parse("address=127.0.0.1", "library=/nowhere/aravis.so")
            .bind(AravisSettings.class);
    DriverContext context = new BenchContext("camera", Optional.empty());
    String message =
        assertThrows(
                MissingSoftwareException.class, () -> new AravisDriver().open(settings, context))
            .getMessage();
    assertTrue(message.contains("libaravis-0.8-0"), message);
  }

  @ParameterizedTest
  @CsvSource({"MONO12P,bcfade235146", "MONO12_PACKED,abfcde125346"})
  void unpacksTwelveBitsFromAnyPixel(PixelFormat format, String bytes) {
    MemorySegment frame = MemorySegment.ofArray(HexFormat.of().parseHex(bytes));
    short[] counts = new short[4];
    format.unpack(frame, 0, counts, 0, 1);
    format.unpack(frame, 1, counts, 1, 3);
    assertArrayEquals(new short[] {0xABC, 0xDEF, 0x123, 0x465}, counts);
  }

  @Test
  void aSpanMovesBackFromTheSensorsEdge() {
    Connection.Steps widths = new Connection.Steps(16, 100, 8);
    assertEquals(new Readout.Span(4, 24), Readout.Span.round(7, 15, 4, widths));
    assertEquals(new Readout.Span(84, 16), Readout.Span.round(97, 3, 4, widths));
  }
}
