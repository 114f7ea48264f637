package org.lightloop.device.alp;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.function.ToIntFunction;
import org.lightloop.api.device.DeviceException;
import org.lightloop.imaging.Handle;
import org.lightloop.imaging.NativeLibrary;

/** One allocated ALP unit. Its functions throw {@link DeviceException} in place of a code. */
final class AlpUnit implements Handle {
  private final Alp alp;
  private final int id;

  AlpUnit(AlpSettings settings) {
    alp =
        NativeLibrary.bind(
            Alp.class,
            name -> "Alp" + Character.toUpperCase(name.charAt(0)) + name.substring(1),
            settings.library(),
            "ViALUX's ALP-4 software, and set 'library' to the DLL of your unit's version");
    int serial = settings.serial().orElse(Alp.DEFAULT);
    id = result("AlpDevAlloc", out -> alp.devAlloc(serial, Alp.DEFAULT, out));
  }

  int inquire(int type) {
    return result("AlpDevInquire", out -> alp.devInquire(id, type, out));
  }

  void control(int type, int value) {
    check("AlpDevControl", alp.devControl(id, type, value));
  }

  void halt() {
    check("AlpDevHalt", alp.devHalt(id));
  }

  boolean isIdle() {
    return result("AlpProjInquire", out -> alp.projInquire(id, Alp.PROJECTION_STATE, out))
        == Alp.IDLE;
  }

  /** Halts the unit and frees it, with any sequence that could not be freed before. */
  @Override
  public void close() {
    alp.devHalt(id);
    check("AlpDevFree", alp.devFree(id));
  }

  private static int result(String function, ToIntFunction<MemorySegment> call) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment out = arena.allocate(ValueLayout.JAVA_INT);
      check(function, call.applyAsInt(out));
      return out.get(ValueLayout.JAVA_INT, 0);
    }
  }

  private static void check(String function, int code) {
    if (code != 0) {
      throw new DeviceException(
          function + " gave " + code + ": " + Alp.ERRORS.getOrDefault(code, "an unknown error"));
    }
  }

  /** Binary pictures in the unit's memory. */
  final class Pictures implements AutoCloseable {
    private final int sequence;

    Pictures(int count) {
      sequence = result("AlpSeqAlloc", out -> alp.seqAlloc(id, 1, count, out));
    }

    void control(int type, int value) {
      check("AlpSeqControl", alp.seqControl(id, sequence, type, value));
    }

    int inquire(int type) {
      return result("AlpSeqInquire", out -> alp.seqInquire(id, sequence, type, out));
    }

    void put(int first, int count, MemorySegment bytes) {
      check("AlpSeqPut", alp.seqPut(id, sequence, first, count, bytes));
    }

    /** Says whether the unit accepts the timing. */
    boolean time(Timing timing) {
      int code =
          alp.seqTiming(
              id,
              sequence,
              timing.illuminate(),
              timing.picture(),
              timing.synchDelay(),
              timing.synchWidth(),
              timing.triggerDelay());
      if (code != Alp.BAD_PARAMETER) {
        check("AlpSeqTiming", code);
      }
      return code == 0;
    }

    void start(int mode) {
      check("AlpProjControl", alp.projControl(id, Alp.PROJECTION_MODE, mode));
      check("AlpProjStart", alp.projStart(id, sequence));
    }

    /** Cannot be interrupted, so call it only on an idle unit, to learn how the sequence ended. */
    void finish() {
      check("AlpProjWait", alp.projWait(id));
    }

    /** Stops the sequence, if it still runs, and frees it. */
    @Override
    public void close() {
      halt();
      check("AlpSeqFree", alp.seqFree(id, sequence));
    }
  }
}
