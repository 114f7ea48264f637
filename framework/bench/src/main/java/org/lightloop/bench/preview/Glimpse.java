package org.lightloop.bench.preview;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.CameraFrame;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.LightSource;
import org.lightloop.api.device.Positioner;
import org.lightloop.api.device.PowerMeter;
import org.lightloop.api.device.VoltageSource;
import org.lightloop.api.host.Thumbnail;

/** The last thing that each device was given, or read, in one measurement. */
public final class Glimpse {
  private static final int MOST_VALUES = 256;

  private final Map<String, Supplier<Map<String, Object>>> byRole = new ConcurrentHashMap<>();

  /** Keeps a reference to a call's frame, which nobody changes, or a copy of its few numbers. */
  public void note(String role, Method method, Object[] arguments, @Nullable Object answer) {
    Object subject =
        answer != null || arguments.length == 0 ? answer : arguments[arguments.length - 1];
    if (subject instanceof List<?> sequence && !sequence.isEmpty()) {
      subject = sequence.getLast();
    }
    switch (subject) {
      case BitFrame bits ->
          byRole.put(role, () -> binary(answer == null ? "pattern" : "spikes", bits));
      case GreyFrame grey -> byRole.put(role, () -> grey(grey));
      case CameraFrame frame -> byRole.put(role, () -> camera(frame));
      case double[] values when method.getDeclaringClass() == PowerMeter.class ->
          keep(role, "watts", values);
      case double[] values when method.getDeclaringClass() == VoltageSource.class ->
          keep(role, "volts", values);
      case Double value when method.getDeclaringClass() == LightSource.class ->
          keep(role, "level", value);
      case Double value when method.getDeclaringClass() == Positioner.class ->
          keep(role, "position", value);
      case null, default -> {}
    }
  }

  void draw(BiConsumer<String, Map<String, Object>> publisher) {
    byRole.forEach((role, preview) -> publisher.accept(role, preview.get()));
  }

  private void keep(String role, String kind, double... values) {
    double[] last =
        Arrays.copyOfRange(values, Math.max(0, values.length - MOST_VALUES), values.length);
    byRole.put(role, () -> Map.of("kind", kind, "values", last));
  }

  private static Map<String, Object> binary(String kind, BitFrame bits) {
    Thumbnail picture = new Thumbnail(bits.size(), pixel -> bits.isOn(pixel) ? 1 : 0);
    return Map.of("kind", kind, "picture", picture.toJson(0, picture.high()), "on", bits.countOn());
  }

  private static Map<String, Object> grey(GreyFrame frame) {
    Thumbnail picture =
        new Thumbnail(frame.size(), pixel -> Byte.toUnsignedInt(frame.levels()[pixel]));
    return Map.of("kind", "grey", "picture", picture.toJson(0, 255));
  }

  private static Map<String, Object> camera(CameraFrame frame) {
    int full = (1 << frame.bitDepth()) - 1;
    int peak = 0;
    for (short count : frame.counts()) {
      peak = Math.max(peak, Short.toUnsignedInt(count));
    }
    Thumbnail picture =
        new Thumbnail(frame.size(), pixel -> Short.toUnsignedInt(frame.counts()[pixel]));
    return Map.of(
        "kind",
        "counts",
        "picture",
        picture.toJson(0, picture.high()),
        "peak",
        peak,
        "full_scale",
        full);
  }
}
