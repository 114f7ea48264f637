package org.lightloop.bench.preview;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.lightloop.api.control.Request;
import org.lightloop.api.device.Camera;
import org.lightloop.api.device.CameraFrame;
import org.lightloop.api.device.LightSource;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.Size;
import org.lightloop.api.device.VoltageSource;
import org.lightloop.api.host.Audience;
import org.lightloop.testkit.Eventually;

class PreviewsTest {
  private static final Measurement FIRST = new Measurement(Measurement.Purpose.RUN, 0, 0, 0);

  private final Audience audience = new Audience();
  private final Map<String, Map<String, Object>> shown = new ConcurrentHashMap<>();

  @Test
  void aStalledPublisherHoldsUpNoMeasurementAndNothingPilesUp() throws Exception {
    CompletableFuture<Boolean> released = new CompletableFuture<>();
    Previews previews = new Previews("lab", audience, (_, _) -> released.join());
    assertTrue(previews.next().isEmpty(), "nobody watches");

    audience.command("watch").execute(new Request(Map.of()));
    Glimpse glimpse = previews.next().orElseThrow();
    glimpse.note(
        "lamp", LightSource.class.getMethod("setLevel", double.class), new Object[] {0.5}, null);
    previews.show(glimpse);
    assertTrue(previews.next().isEmpty());
    released.complete(true);
    Eventually.holds(
        "the next preview is due",
        () -> {
          audience.command("watch").execute(new Request(Map.of()));
          return previews.next().isPresent();
        });
  }

  @Test
  void showsTheLastFrameAndNumbersAsTheyWere() throws Exception {
    Glimpse glimpse = new Glimpse();
    Size size = new Size(1, 2);
    Method read = Camera.class.getMethod("readFrames", Measurement.class);
    glimpse.note(
        "camera",
        read,
        new Object[] {FIRST},
        List.of(
            new CameraFrame(size, 16, new short[2]),
            new CameraFrame(size, 16, new short[] {0, -1})));
    glimpse.note(
        "camera", Camera.class.getMethod("setExposure", double.class), new Object[] {0.1}, null);
    double[] volts = {1, 2};
    glimpse.note(
        "dac",
        VoltageSource.class.getMethod("setVoltages", double[].class),
        new Object[] {volts},
        null);
    volts[0] = 9;
    glimpse.draw(shown::put);
    assertEquals(65535, shown.get("camera").get("peak"));
    assertEquals("AP8=", ((Map<?, ?>) shown.get("camera").get("picture")).get("levels"));
    assertArrayEquals(new double[] {1, 2}, (double[]) shown.get("dac").get("values"));
  }
}
