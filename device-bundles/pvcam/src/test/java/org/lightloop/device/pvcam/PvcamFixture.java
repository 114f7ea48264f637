package org.lightloop.device.pvcam;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.Size;
import org.lightloop.imaging.NativeLibrary;
import org.lightloop.testkit.Eventually;
import org.lightloop.testkit.StandInLibrary;
import org.lightloop.testkit.device.Fixture;

/** One camera of 12 by 8 pixels, on a trigger cable. */
final class PvcamFixture implements Fixture {
  static final Size SIZE = new Size(8, 12);

  private final Path library =
      StandInLibrary.of("device-bundles/pvcam/src/test/c/pvcam_stand_in.c");
  final StandIn cameras =
      NativeLibrary.bind(
          StandIn.class,
          name -> "stand_in_" + NativeLibrary.snakeCase(name),
          library.toString(),
          "");

  PvcamFixture() {
    cameras.detachAll();
    cameras.attach("PMUSBCam00", SIZE.width(), SIZE.height(), 0);
  }

  void light(int camera, IntUnaryOperator countAt) {
    MemorySegment scene = cameras.scene(camera).reinterpret(2L * SIZE.pixels());
    for (int at = 0; at < SIZE.pixels(); at++) {
      scene.setAtIndex(ValueLayout.JAVA_SHORT, at, (short) countAt.applyAsInt(at));
    }
  }

  @Override
  public List<String> settings() {
    return List.of(
        "library=" + library, "exposure=1ms", "transfer.timeout=1min", "transfer.surplus_wait=0ms");
  }

  @Override
  public boolean stall() {
    cameras.cable(1, 0);
    return true;
  }

  @Override
  public void unplug() {
    cameras.cable(0, 1);
  }

  @Override
  public void restore() {
    cameras.cable(0, 0);
  }

  @Override
  public void illuminate(boolean bright) {
    light(0, _ -> bright ? 3000 : 100);
  }

  @Override
  public void trigger(Measurement measurement, int frames) {
    IntStream.range(0, frames).forEach(_ -> cameras.edge(0));
  }

  @Override
  public int held() {
    return cameras.held();
  }

  @Override
  public void close() {
    Eventually.holds("the library is ended", () -> held() == 0);
    assertEquals(0, cameras.misuses(), "calls out of order or out of range");
  }
}
