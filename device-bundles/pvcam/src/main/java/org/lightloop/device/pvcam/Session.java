package org.lightloop.device.pvcam;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.lightloop.api.device.DeviceException;
import org.lightloop.imaging.NativeLibrary;

/**
 * One camera's share of the library, which is started for the first camera and ended after the
 * last. Calls take turns, as the library has one error code for all of them.
 */
final class Session {
  /** The open sessions of each library. It is also the lock. */
  private static final Map<String, Integer> USERS = new HashMap<>();

  private static final int TEXT_BYTES = 256;

  private final String library;
  private final Pvcam pvcam;

  Session(String library) {
    this.library = library;
    pvcam =
        NativeLibrary.bind(
            Pvcam.class,
            name -> "pl_" + NativeLibrary.snakeCase(name),
            library,
            "Teledyne's PVCAM 3.9 or later, or set 'library' to where it is");
    synchronized (USERS) {
      if (!USERS.containsKey(library)) {
        call("start", Pvcam::pvcamInit);
      }
      USERS.merge(library, 1, Integer::sum);
    }
  }

  /** Throws {@link DeviceException} with the library's own reason if the call fails. */
  void call(String what, ToIntFunction<Pvcam> function) {
    synchronized (USERS) {
      if (function.applyAsInt(pvcam) == 0) {
        short code = pvcam.errorCode();
        try (Arena arena = Arena.ofConfined()) {
          MemorySegment text = arena.allocate(TEXT_BYTES);
          pvcam.errorMessage(code, text);
          throw new DeviceException(
              "PVCAM could not " + what + ": " + text.getString(0) + " (error " + code + ")");
        }
      }
    }
  }

  /** The names of the cameras that were there when the library started. */
  List<String> cameras() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment out = arena.allocate(TEXT_BYTES, Long.BYTES);
      call("count its cameras", pl -> pl.camGetTotal(out));
      return IntStream.range(0, out.get(ValueLayout.JAVA_SHORT, 0))
          .mapToObj(
              index -> {
                call("name a camera", pl -> pl.camGetName((short) index, out));
                return out.getString(0);
              })
          .toList();
    }
  }

  void close() {
    synchronized (USERS) {
      if (USERS.computeIfPresent(library, (_, users) -> users == 1 ? null : users - 1) == null) {
        pvcam.pvcamUninit();
      }
    }
  }
}
