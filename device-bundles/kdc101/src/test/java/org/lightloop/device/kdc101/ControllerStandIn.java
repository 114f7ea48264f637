package org.lightloop.device.kdc101;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.lightloop.testkit.device.Wire;

/**
 * A controller whose stage arrives, 2 counts short, just after the first status request of a move.
 */
final class ControllerStandIn implements Wire.Instrument {
  final List<String> heard = new CopyOnWriteArrayList<>();

  /** Answers, as hex with {@code /} between writes, that replace its own once each. */
  final Map<String, Queue<String>> script = new ConcurrentHashMap<>();

  volatile int counts = -3402019;
  volatile boolean homed;
  volatile boolean endless;
  volatile @Nullable Integer target;

  private boolean enabled;
  private boolean homing;
  private String velocity = "0100" + "00000000" + "89010000" + "f0a21700";

  void answer(String request, String... answers) {
    script.put(request, new ConcurrentLinkedQueue<>(List.of(answers)));
  }

  @Override
  public void serve(InputStream in, OutputStream out) throws IOException {
    for (byte[] header; (header = in.readNBytes(6)).length == 6; ) {
      byte[] data = in.readNBytes(header[4] < 0 ? header[2] : 0);
      String request = Recorded.HEX.formatHex(header) + Recorded.HEX.formatHex(data);
      heard.add(request);
      String own = (header[4] & 0x7f) == 0x50 ? answerTo(request, data) : "";
      String scripted = script.containsKey(request) ? script.get(request).poll() : null;
      for (String piece : Objects.requireNonNullElse(scripted, own).split("/")) {
        if (!piece.isEmpty()) {
          out.write(Recorded.HEX.parseHex(piece));
        }
      }
    }
  }

  private String answerTo(String request, byte[] data) {
    switch (request.substring(0, 4)) {
      case "1002" -> enabled = true;
      case "1304" -> velocity = request.substring(12);
      case "4304" -> start(0, true);
      case "5304" -> start(ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN).getInt(2), false);
      default -> {}
    }
    return switch (request.substring(0, 4)) {
      case "0500" -> Recorded.INFO;
      case "1102" -> enabled ? Recorded.ENABLED : "120201020150";
      case "1104" -> "1204060081500100" + littleEndian(counts);
      case "1404" -> "15040e008150" + velocity;
      case "4104" -> "42040e008150010002000100" + littleEndian(772981) + littleEndian(10366);
      case "4304", "5304" -> "91040e008150" + block();
      case "9004" -> poll();
      case "6504" -> halt();
      default -> "";
    };
  }

  private void start(int to, boolean home) {
    if (enabled) {
      target = to;
      homing = home;
    }
  }

  private String poll() {
    Integer to = target;
    String status = "91040e008150" + block();
    if (to == null || endless) {
      return status;
    }
    counts = to - 2;
    homed |= homing;
    target = null;
    return status + "/" + (homing ? Recorded.HOMED : "64040e008150" + block());
  }

  private String halt() {
    boolean moved = target != null;
    target = null;
    return moved ? "66040e008150" + block() : "";
  }

  private String block() {
    int bits = 0x9010_0100 | (homed ? 0x400 : 0) | (target == null ? 0 : homing ? 0x220 : 0x10);
    return "0100" + littleEndian(counts) + "00000e00" + littleEndian(bits);
  }

  private static String littleEndian(int value) {
    return Recorded.HEX.toHexDigits(Integer.reverseBytes(value));
  }
}
