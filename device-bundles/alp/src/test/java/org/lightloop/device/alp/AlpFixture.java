package org.lightloop.device.alp;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Size;
import org.lightloop.imaging.NativeLibrary;
import org.lightloop.testkit.Eventually;
import org.lightloop.testkit.StandInLibrary;
import org.lightloop.testkit.device.Fixture;

/** A DMD of 80 by 24 mirrors, whose packed rows are padded to 16 bytes. */
final class AlpFixture implements Fixture {
  static final Size SIZE = new Size(24, 80);

  private final Path library = StandInLibrary.of("device-bundles/alp/src/test/c/alp_stand_in.c");
  final StandIn unit =
      NativeLibrary.bind(
          StandIn.class,
          name -> "stand_in_" + NativeLibrary.snakeCase(name),
          library.toString(),
          "");

  AlpFixture() {
    attach(12, 1000, false);
  }

  void attach(int type, int memory, boolean lit) {
    unit.attach(SIZE.width(), SIZE.height(), type, memory, 16, lit ? 1 : 0);
  }

  @Override
  public List<String> settings() {
    return List.of("library=" + library, "picture_time=200us");
  }

  @Override
  public boolean stall() {
    unit.cable(1, 0);
    return true;
  }

  @Override
  public void unplug() {
    unit.cable(0, 1);
  }

  @Override
  public void restore() {
    unit.cable(0, 0);
  }

  @Override
  public boolean isSafe() {
    return unit.isDark() != 0;
  }

  @Override
  public List<BitFrame> patterns() {
    MemorySegment mirrors = unit.shown().reinterpret((long) unit.shownCount() * SIZE.pixels());
    List<BitFrame> patterns = new ArrayList<>();
    for (long at = 0; at < mirrors.byteSize(); at++) {
      if (at % SIZE.pixels() == 0) {
        patterns.add(BitFrame.dark(SIZE));
      }
      if (mirrors.get(ValueLayout.JAVA_BYTE, at) != 0) {
        patterns.getLast().turnOn((int) (at % SIZE.pixels()));
      }
    }
    return patterns;
  }

  @Override
  public int held() {
    return unit.held();
  }

  @Override
  public void close() {
    Eventually.holds("the unit is freed", () -> held() == 0);
    assertEquals(0, unit.misuses(), "calls out of order or out of range");
  }
}
